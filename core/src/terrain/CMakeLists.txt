raystroke_sources(FAST cell_walk.cpp ground.cpp horizon.cpp raycast.cpp SMALL drape.cpp section.cpp sight.cpp terrain.cpp viewshed.cpp)
