raystroke_sources(SMALL sphere.cpp)
