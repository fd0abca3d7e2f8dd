raystroke_sources(SMALL sphere.cpp buffer.cpp chart.cpp corridor.cpp nearby.cpp paths.cpp region.cpp)
