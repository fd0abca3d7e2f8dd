raystroke_sources(
  FAST axes.cpp ball.cpp body.cpp contact.cpp pair.cpp tolerance.cpp tree_walk.cpp vectors.cpp
  SMALL advance.cpp depth.cpp describe.cpp distance.cpp escape.cpp patch.cpp primitives.cpp probe.cpp shapes.cpp
        slide.cpp sweep.cpp world_sweep.cpp)
