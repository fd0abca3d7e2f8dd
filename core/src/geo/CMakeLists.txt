raystroke_sources(SMALL sphere.cpp buffer.cpp chart.cpp corridor.cpp nearby.cpp paths.cpp region.cpp)
raystroke_sources(SMALL elevation.cpp elevation_outline.cpp elevation_track.cpp elevation_viewshed.cpp)
