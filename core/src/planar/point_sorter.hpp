#pragma once

#include <cstdint>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::planar {

/// Sorts grid points into the order of the sweep, by buckets, in linear time.
class PointSorter {
 public:
  /// The indices of `points`, valid until the next call. Equal points keep their order.
  std::span<const std::uint32_t> sort(std::span<const Vec2> points, bool nearlySorted);

 private:
  /// Gives up, and returns false, after so many moves.
  bool insertionSort(const Vec2* points, std::uint64_t moves);
  void distribute(const Vec2* points, std::uint32_t* indices, std::uint32_t count);

  Array<std::uint32_t> order_, spare_, buckets_;
  /// The bucket bounds of every level of the recursion, one after another.
  Array<std::uint32_t> bounds_;
};

}  // namespace raystroke::planar
