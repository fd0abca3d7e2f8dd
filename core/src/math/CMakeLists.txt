raystroke_sources(FAST trig.cpp SMALL array.cpp lines.cpp)
