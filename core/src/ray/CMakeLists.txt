raystroke_sources(FAST exact_volume.cpp ray_probe.cpp slabs.cpp triangle.cpp world.cpp SMALL checks.cpp intersect.cpp)
