raystroke_sources(
  FAST graph.cpp grid.cpp monotone.cpp outline.cpp pen.cpp plane_sweep.cpp point_order.cpp predicates.cpp spine.cpp
  SMALL buffer.cpp overlay.cpp pieces.cpp polygon_io.cpp polygons.cpp rings.cpp thick_lines.cpp windings.cpp)
