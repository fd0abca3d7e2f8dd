#pragma once

#include "planar/point_map.hpp"
#include "planar/polygon_io.hpp"
#include "planar/segment_index.hpp"

namespace raystroke::planar {

/// Writes regions with their input vertices as they were given, and not as the grid rounded them.
///
/// That moves a point by up to half a step each way, which is safe where every vertex is two steps clear of
/// the edges that do not end at it. So edges are first bent through the vertices that are nearer than that,
/// as in snap rounding (Hobby, 1999). This also closes the hairline gaps where a vertex lies on a neighbour's
/// edge.
class ExactWriter {
 public:
  explicit ExactWriter(const Grid& grid) : grid_(grid) {}

  void addInput(const Lines& rings);
  /// Adds the overlay's result, which it may resolve again.
  Failure append(Overlay& overlay, Polygons& out);

 private:
  struct Contact {
    std::uint32_t edge;
    double share;
    Vec2 vertex;
  };

  void findContacts(const SegmentIndex& index);
  void drawSnapped(const SegmentIndex& index, Graph& graph);
  Vec2 toUnits(Vec2 point, const PointMap& pinned) const;

  Grid grid_;
  PointMap inputs_;
  /// The x of each upright edge and the y of each level one, for where they are crossed.
  PointMap axisLines_;
  Rings rings_;
  Array<Contact> contacts_;
  Array<std::uint8_t> degrees_;
};

}  // namespace raystroke::planar
