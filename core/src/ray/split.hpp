#pragma once

#include <cstddef>

#include "ray/extent.hpp"

namespace raystroke::ray {

/// The items of one subtree, during the build.
struct Group {
  Bvh::Item* items;
  std::size_t count;
  Extent bounds;
  /// Of each item's min + max.
  Extent centres;
};

Group measure(Bvh::Item* items, std::size_t count);

/// Reorders a group of five or more items into two, and returns the size of the first. Neither is empty.
std::size_t splitByCost(const Group& group);

/// The size of a first half that fills its leaves.
inline std::size_t splitEvenly(const Group& group) { return (group.count + 7) / 8 * 4; }

}  // namespace raystroke::ray
