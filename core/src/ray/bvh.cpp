#include "raystroke/bvh.hpp"

#include <bit>

#include "math/observe.hpp"
#include "math/vec3.hpp"
#include "ray/split.hpp"

namespace raystroke::ray {

namespace {

/// Even splits need 12 more levels for the most primitives allowed.
constexpr int maxSahDepth = Bvh::maxDepth - 14;

/// Splits the largest group until there are four or all fit in leaves.
void divide(Group (&groups)[4], bool byCost) {
  for (int count = 1; count < 4; ++count) {
    Group* largest = nullptr;
    float largestSize = -1;
    for (Group& group : std::span(groups, count)) {
      // The count settles ties, so that a heap of equal boxes makes a balanced tree.
      const float size = byCost ? group.bounds.halfArea() : 0;
      const bool larger = size > largestSize || (size == largestSize && group.count > largest->count);
      if (group.count > 4 && larger) {
        largest = &group;
        largestSize = size;
      }
    }
    if (largest == nullptr) return;
    const std::size_t first = byCost ? splitByCost(*largest) : splitEvenly(*largest);
    groups[count] = measure(largest->items + first, largest->count - first);
    *largest = measure(largest->items, first);
  }
}

}  // namespace

Bvh::Frame Bvh::Frame::around(const Box& bounds) {
  Frame frame;
  double reach = 0x1p-400;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = bounds.min[axis], high = bounds.max[axis];
    // Numbers within a factor of two subtract exactly (Sterbenz). Any others are near enough to 0 already.
    if (high <= 2 * low || low >= 2 * high) frame.origin[axis] = low;
    reach = math::max(reach, math::max(high - frame.origin[axis], frame.origin[axis] - low));
  }
  constexpr std::uint64_t exponentBits = 0x7ffULL << 52;
  frame.unit = 2 * std::bit_cast<double>(std::bit_cast<std::uint64_t>(reach) & exponentBits);
  frame.scale = 1 / frame.unit;
  return frame;
}

void Bvh::build(const Frame& frame, std::span<Item> items) {
  frame_ = frame;
  nodes_.clear();
  leaves_.clear();
  leaves_.reserve(items.size() / 3);
  nodes_.reserve(items.size() / 7);
  addNode(measure(items.data(), items.size()), 0);
  nodes_.shrink_to_fit();
  leaves_.shrink_to_fit();
}

std::span<const Bvh::Leaf> Bvh::leavesUnder(Child child) const {
  Child first = child, last = child;
  while (first > 0) first = nodes_[first].children[0];
  while (last > 0) {
    const Child* end = std::end(nodes_[last].children);
    while (end[-1] == 0) --end;
    last = end[-1];
  }
  return {&leaves_[~first], &leaves_[~last] + 1};
}

Bvh::Child Bvh::addNode(const Group& group, int level) {
  Group groups[4] = {group};
  divide(groups, level < maxSahDepth);

  const auto index = Child(nodes_.size());
  nodes_.extend(1);
  for (int slot = 0; slot < 4; ++slot) {
    const Group& part = groups[slot];
    Child child = 0;
    if (part.count > 4) {
      child = addNode(part, level + 1);
    } else if (part.count > 0) {
      child = addLeaf(part);
    }
    nodes_[index].children[slot] = child;
    setBounds(nodes_[index], slot, part.bounds);
    if (child != 0)
      RAYSTROKE_OBSERVE("bvh.child", index, slot, level, childBox(nodes_[index], slot), child, part.count);
  }
  return index;
}

Bvh::Child Bvh::addLeaf(const Group& group) {
  std::int32_t* const primitives = leaves_.extend(1)->primitives;
  for (std::size_t lane = 0; lane < 4; ++lane) {
    primitives[lane] = lane < group.count ? group.items[lane].primitive : -1;
  }
  RAYSTROKE_OBSERVE("bvh.primitives", leaves_.size() - 1, primitives[0], primitives[1], primitives[2],
                    primitives[3]);
  return ~Child(leaves_.size() - 1);
}

}  // namespace raystroke::ray
