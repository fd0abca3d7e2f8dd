raystroke_sources(
  FAST axes.cpp ball.cpp body.cpp contact.cpp distance.cpp pair.cpp tolerance.cpp vectors.cpp
  SMALL advance.cpp depth.cpp patch.cpp shapes.cpp sweep.cpp)
