#pragma once

#include <cstdint>

#include "planar/rings.hpp"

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
  Bounds grown(double by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }
  bool meets(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
};

/// A tree of boxes over directed edges. A leaf is a few edges that follow each other, and the leaves lie in
/// Z-order.
class SegmentIndex {
 public:
  struct Edge {
    Vec2 from, to;

    Bounds bounds() const {
      Bounds box{from, from};
      box.add(to);
      return box;
    }
    /// The share of its length at which it is nearest to a point.
    double shareNearest(Vec2 point) const;
    double squaredDistanceTo(Vec2 point) const;
    bool isWithin(Vec2 point, double distance) const {
      return squaredDistanceTo(point) <= distance * distance;
    }
  };

  /// Rings `first` up to `last`, which are closed if they are not already.
  SegmentIndex(const Lines& rings, std::size_t first, std::size_t last);
  explicit SegmentIndex(const Rings& rings);

  std::span<const Edge> edges() const { return edges_; }

  /// Calls `visit(edge)` for the edges of each leaf that `wanted(bounds)`, as must every box above it.
  void search(const auto& wanted, const auto& visit) const { searchNode(1, wanted, visit); }

  /// Calls `visit(edge)` for each edge whose box meets `bounds`.
  void visit(const Bounds& bounds, const auto& visit) const {
    search([&](const Bounds& box) { return box.meets(bounds); },
           [&](const Edge& edge) {
             if (edge.bounds().meets(bounds)) visit(edge);
           });
  }

  /// Calls `visit(some, others)` for each two leaves within `distance` of each other, and each leaf with
  /// itself.
  void visitNeighbours(double distance, const auto& visit) const { pairNodes(1, 1, distance, visit); }

  /// The winding number round a point that is on no edge.
  int windingAt(Vec2 point) const;

 private:
  struct Leaf {
    std::uint32_t order, first, count;
  };

  void build();
  std::span<const Edge> edgesOf(std::size_t node) const {
    const Leaf& leaf = leaves_[node - firstLeaf_];
    return {edges_.data() + leaf.first, leaf.count};
  }

  void searchNode(std::size_t node, const auto& wanted, const auto& visit) const {
    if (nodes_[node].min.x > nodes_[node].max.x || !wanted(nodes_[node])) return;
    if (node < firstLeaf_) {
      searchNode(2 * node, wanted, visit);
      searchNode(2 * node + 1, wanted, visit);
    } else {
      for (const Edge& edge : edgesOf(node)) visit(edge);
    }
  }

  /// Both nodes are of one level.
  void pairNodes(std::size_t a, std::size_t b, double distance, const auto& visit) const {
    if (!nodes_[a].grown(distance).meets(nodes_[b])) return;
    if (a >= firstLeaf_) return visit(edgesOf(a), edgesOf(b));
    pairNodes(2 * a, 2 * b, distance, visit);
    pairNodes(2 * a, 2 * b + 1, distance, visit);
    if (a != b) pairNodes(2 * a + 1, 2 * b, distance, visit);
    pairNodes(2 * a + 1, 2 * b + 1, distance, visit);
  }

  Array<Edge> edges_;
  Array<Leaf> leaves_;
  /// The children of node i are 2i and 2i + 1.
  Array<Bounds> nodes_;
  std::size_t firstLeaf_ = 1;
};

}  // namespace raystroke::planar
