raystroke_sources(
  FAST center.cpp strip_stroker.cpp path.cpp segments.cpp joins.cpp triangle_writer.cpp
  SMALL arc_steps.cpp boundary_runs.cpp caps.cpp cover_once.cpp offset.cpp dashes.cpp disc_joins.cpp stroke.cpp survey.cpp)
