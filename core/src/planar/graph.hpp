#pragma once

#include <cstdint>
#include <utility>

#include "math/observe.hpp"
#include "math/vec2.hpp"
#include "planar/grid.hpp"
#include "raystroke/array.hpp"

namespace raystroke::planar {

inline constexpr std::uint32_t none = UINT32_MAX;

struct Edge {
  std::uint32_t from, to;
  /// The label on each side; 0 where the edge encloses nothing. See Rule for what labels mean.
  std::uint32_t left, right;
};

/// What an edge adds to the winding number round a point: whether it crosses the ray to the point's right.
inline int windingOf(Vec2 from, Vec2 to, Vec2 point) {
  if ((from.y <= point.y) == (to.y <= point.y)) return 0;
  const bool upward = to.y > from.y;
  const double side = upward ? cross(to - from, point - from) : cross(from - to, point - to);
  return side <= 0 ? 0 : upward ? 1 : -1;
}

/// Edges between grid points, which together form closed rings.
struct Graph {
  Array<Vec2> points;
  Array<Edge> edges;

  void clear() {
    points.clear();
    edges.clear();
  }

  /// Swaps the two sides of every edge.
  void reverse();
  void append(const Graph& other);
  /// Gives every side that has a label this one, from edge `firstEdge` on.
  void relabel(std::uint32_t label, std::size_t firstEdge = 0);
  /// The winding number of the edges from `firstEdge` on, round a point that is on none of them.
  int windingAt(Vec2 point, std::size_t firstEdge = 0) const;

  /// Rounds `point` to the grid, and starts an edge there that has `label` on its left.
  [[gnu::always_inline]] void addCorner(Vec2 point, std::uint32_t label) {
    const auto index = std::uint32_t(points.size());
    points.push_back(math::rounded(point));
    edges.push_back({index, index + 1, label, 0});
    RAYSTROKE_OBSERVE("planar.corner", points.back(), label);
  }

  /// Leads the last edge back to the point of this index, unless no corner was added since.
  void closeRing(std::size_t firstCorner);
  void addRing(const Lines& rings, std::size_t ring, const Grid& grid);
};

/// A graph whose edges meet only at their ends and have different labels on their two sides. Its points are
/// in the order of the sweep. Its edges run upward, and are ordered by `from` and then from left to right.
struct Region : Graph {
  /// The edges again, ordered by `to` and then from left to right.
  Array<std::uint32_t> arrivals;
  /// Per point, the nearest edge that passes on its left, or `none`.
  Array<std::uint32_t> leftEdges;

  void reserve(std::size_t count) {
    points.reserve(count);
    edges.reserve(count);
    arrivals.reserve(count);
    leftEdges.reserve(count);
  }
};

}  // namespace raystroke::planar
