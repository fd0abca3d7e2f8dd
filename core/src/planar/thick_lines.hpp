#pragma once

// What the planar engine offers to strokes and offsets. These calls trust their input to be valid.

#include <cstdint>
#include <span>

#include "planar/graph.hpp"

namespace raystroke::planar {

/// Lines with a width. They cover SVG's stroke shape. A segment of changing width covers the hull of its end
/// discs when joins and caps are both round, and otherwise the trapezoid of its end widths.
struct ThickLines {
  Lines lines;
  OutlineOptions options;
  /// Half the width.
  double radius = 0;
  /// Per point. Empty: `radius` everywhere.
  std::span<const double> radii;
  /// Per line, 1 for a ring. Empty: `options.isRing()` decides.
  std::span<const std::uint8_t> rings;
  /// Per line, the unit direction of its square caps if it has no length. Empty: along x.
  std::span<const Vec2> directions;
};

/// The segment between two input points, or, where they are the same, the join or cap at that point.
struct Source {
  std::uint32_t from, to;
};

/// Triangles that cover each group of lines exactly once, without cracks or T-junctions. Group i is lines
/// groups[i] up to groups[i + 1]. Fills the origin, the positions, the indices and, per group, the ranges.
///
/// With `sources`, it gets one entry per vertex. Each triangle then lies within one segment, join or cap, the
/// last that covers it, and shares vertices only with triangles of the same source.
Result<Triangles> coverOnce(const ThickLines& thick, std::span<const std::uint32_t> groups,
                            Precision precision, Array<Source>* sources = nullptr);

/// The part of a thick line's outline that an edge comes from. Spokes run from the centre line outward.
enum class Part : std::uint8_t { Spoke, Cap, Right, Left };

/// Closed rings with the covered region on their left. A ring's last point does not repeat its first.
struct Boundary {
  struct Edge {
    /// It ends at the start of its ring's next edge.
    Vec2 start;
    /// The input point that starts the edge's segment, or that its join or cap stands on.
    std::uint32_t point;
    Part part;
  };

  Array<Edge> edges;
  /// Ring i is edges ringOffsets[i] up to ringOffsets[i + 1].
  Array<std::uint32_t> ringOffsets;
};

/// The boundary of one line of constant width. Right edges run the way the line does, Left edges against it.
/// The side that is not `wanted`, and the caps, are slightly thinner, so that where a line retraces itself
/// the wanted side is the boundary.
Result<Boundary> boundaryOf(const ThickLines& thick, std::size_t line, Part wanted);
/// The boundary of a region whose edges have an Outline's labels.
Boundary boundaryOf(const Region& region, const Grid& grid);

}  // namespace raystroke::planar
