# This code is all vector arithmetic, for which -Os gives wasm that is both smaller and faster than -Oz does.
set(compact advance.cpp ball.cpp body.cpp contact.cpp depth.cpp describe.cpp distance.cpp escape.cpp pair.cpp patch.cpp plain_boxes.cpp
            primitives.cpp probe.cpp shapes.cpp slide.cpp sweep.cpp tolerance.cpp vectors.cpp world_sweep.cpp)
raystroke_sources(FAST axes.cpp tree_walk.cpp ${compact})
if(EMSCRIPTEN)
  set_source_files_properties(${compact} TARGET_DIRECTORY raystroke PROPERTIES COMPILE_OPTIONS -Os)
endif()
