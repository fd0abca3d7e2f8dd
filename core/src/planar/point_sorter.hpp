#pragma once

#include <cstdint>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::planar {

/// The distinct points of a graph, in the order of the sweep.
struct Vertices {
  Array<Vec2> points;
  /// Per point of the graph, which of these it is.
  Array<std::uint32_t> ofPoint;
};

/// Sorts grid points into the order of the sweep, by buckets, in linear time.
class PointSorter {
 public:
  void sort(std::span<const Vec2> points, bool nearlySorted, Vertices& vertices);

 private:
  /// Sorts these points and adds them to the vertices.
  void addRun(const Vec2* points, std::uint32_t* indices, std::uint32_t count, Vertices& vertices);
  /// Leaves only short runs out of order.
  void sortRoughly(const Vec2* points, std::uint32_t* indices, std::uint32_t count);
  /// Deals the points into buckets, adds their ends to `bounds_`, and returns the size of the largest. Where
  /// the points are all the same it returns 0, and the buckets are all empty.
  std::uint32_t distribute(const Vec2* points, std::uint32_t* indices, std::uint32_t count,
                           std::uint32_t bucketCount);

  Array<std::uint32_t> order_, spare_, buckets_;
  /// The bucket bounds of every level of the recursion, one after another.
  Array<std::uint32_t> bounds_;
};

}  // namespace raystroke::planar
