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
  /// Edges that follow each other through points where no others meet, all up or all down. Rings are traced
  /// by chains, since going from edge to edge would jump all over a large region's memory.
  struct Chain {
    /// Its lowest edge, and how many it has.
    std::uint32_t firstEdge, length;
    /// The junction that it starts from, with the inside on the left, and the chain that comes after it.
    std::uint32_t start, next;
    std::uint32_t ring;
    /// Where the corner of its lowest edge goes.
    std::uint32_t corner;
    bool rises;
    /// A ring starts with its lowest edge, so one that falls to a junction is a chain by itself.
    bool mayGrow;
  };

  void linkChains(const Region& region);
  void walk(std::uint32_t firstChain, std::uint32_t polygon, bool outer);
  void placeCorners(const Region& region);

  Array<Ring> rings_;
  Array<Corner> corners_;
  Array<Chain> chains_;
  Array<std::uint32_t> chainOfEdge_;
  /// The chains of a walk that are in no ring yet, and where among them each junction starts one.
  Array<std::uint32_t> open_, placeOfJunction_;
};

}  // namespace raystroke::planar
