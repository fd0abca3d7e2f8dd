#pragma once

#include <cstdint>
#include <span>

#include "planar/graph.hpp"

namespace raystroke::planar {

/// A region's boundary as rings that never touch themselves, with the inside on their left.
class Rings {
 public:
  struct Corner {
    Vec2 point;
    /// Of the edge that starts here.
    std::uint32_t label;
  };

  struct Ring {
    std::uint32_t firstCorner, cornerCount;
    /// Each polygon has a connected inside.
    std::uint32_t polygon;
    bool isHole;
    /// Always set for a hole that has another polygon in it.
    bool mayHoldIsland;
  };

  void trace(const Region& region);

  /// Polygon by polygon, each shell before its holes.
  std::span<const Ring> all() const { return rings_; }
  std::span<const Corner> corners(const Ring& ring) const {
    return {corners_.data() + ring.firstCorner, ring.cornerCount};
  }

 private:
  void linkEdges(const Region& region);
  void walk(const Region& region, std::uint32_t firstEdge, std::uint32_t polygon, bool outer);

  Array<Ring> rings_;
  Array<Corner> corners_;
  Array<std::uint32_t> nextEdges_, ringOfEdge_;
  /// The edges of a walk that are in no ring yet, and where among them each point starts one.
  Array<std::uint32_t> open_, placeOfPoint_;
};

}  // namespace raystroke::planar
