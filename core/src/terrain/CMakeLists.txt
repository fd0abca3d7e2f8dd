raystroke_sources(FAST cell_walk.cpp surface.cpp SMALL terrain.cpp)
