#pragma once

#include "stroke/arc_steps.hpp"
#include "stroke/triangle_writer.hpp"

namespace raystroke::detail::stroke {

/// Strokes a path as SVG defines it, piece by piece: a body for each segment, a wedge for each join and a
/// cap for each end. It takes every style. Its parts are in segments, joins, disc_joins and caps.cpp.
class PieceStroker {
 public:
  PieceStroker(TriangleWriter& writer, const StrokeOptions& options);

  void stroke(const Path& path);

 private:
  /// The vertices across one end of a body. Where a wedge meets the body, the centre is one of them, or a
  /// crack would open along the wedge's edge.
  struct Rib {
    Vertex left, center, right;
  };
  struct Ribs {
    Rib in, out;
  };
  static constexpr Vertex noVertex = UINT32_MAX;

  Vertex edgeVertex(const Station& station, Vertex center, Vec2 normal);
  void body(const Station& from, const Station& to, Rib start, Rib end);
  void arc(const Station& station, Vertex apex, Vertex first, Vec2 normal, std::uint32_t steps, Vertex last);

  Ribs join(const Station& before, const Station& corner, const Station& after);
  /// Where a segment covers the hull of its end discs. At the end of a line, `before` or `after` is null.
  Ribs discJoin(const Station* before, const Station& corner, const Station* after);

  Rib cappedRib(const Station& station, bool atEnd);
  void cap(const Station& station, Vec2 outward, Vertex first, Vertex last);
  void point(const Station& station);

  TriangleWriter& writer_;
  OutlineOptions outline_;
  bool hullOfDiscs_;
  /// The radius that the two members after it are fitted to.
  double radius_ = 0;
  ArcSteps arcs_;
  double leastMiterOpenness_ = 4;
};

}  // namespace raystroke::detail::stroke
