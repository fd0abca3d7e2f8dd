#pragma once

#include <cstdint>

#include "raystroke/lines.hpp"

namespace raystroke::planar {

struct Bounds {
  Vec2 min{INFINITY, INFINITY}, max{-INFINITY, -INFINITY};

  void add(Vec2 point) {
    min = {point.x < min.x ? point.x : min.x, point.y < min.y ? point.y : min.y};
    max = {point.x > max.x ? point.x : max.x, point.y > max.y ? point.y : max.y};
  }
  void add(const Bounds& other) {
    min = {other.min.x < min.x ? other.min.x : min.x, other.min.y < min.y ? other.min.y : min.y};
    max = {other.max.x > max.x ? other.max.x : max.x, other.max.y > max.y ? other.max.y : max.y};
  }
  bool meets(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
};

/// A tree of boxes over the edges of rings. Edges that follow each other lie together, so it needs no sorting.
class SegmentIndex {
 public:
  struct Edge {
    Vec2 from, to;
  };

  /// Rings `first` up to `last`, which are closed if they are not already.
  SegmentIndex(const Lines& rings, std::size_t first, std::size_t last);

  /// Calls `visit(edge)` for at least each edge that meets `bounds`.
  void visit(const Bounds& bounds, const auto& visit) const { visitNode(1, bounds, visit); }
  /// The winding number round a point that is on no edge.
  int windingAt(Vec2 point) const;

 private:
  static constexpr std::size_t edgesPerLeaf = 8;

  void visitNode(std::size_t node, const Bounds& bounds, const auto& visit) const {
    if (!nodes_[node].meets(bounds)) return;
    if (node < firstLeaf_) {
      visitNode(2 * node, bounds, visit);
      visitNode(2 * node + 1, bounds, visit);
      return;
    }
    const std::size_t first = (node - firstLeaf_) * edgesPerLeaf;
    for (std::size_t edge = first; edge < first + edgesPerLeaf && edge < edges_.size(); ++edge) visit(edges_[edge]);
  }

  Array<Edge> edges_;
  /// The children of node i are 2i and 2i + 1.
  Array<Bounds> nodes_;
  std::size_t firstLeaf_;
};

}  // namespace raystroke::planar
