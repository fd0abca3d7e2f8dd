#include "ray/extent.hpp"

namespace raystroke::ray {

void setBounds(Bvh::Node& node, int child, const Extent& extent) {
  // Scaling moves a bound by a unit in the last place or two, and leaves an empty box empty.
  const simd::F32x4 grow = simd::splat(1 + 0x1p-23F), shrink = simd::splat(1 - 0x1p-23F);
  const simd::F32x4 min = extent.min * (extent.min < 0 ? grow : shrink) - 0x1p-100F;
  const simd::F32x4 max = extent.max * (extent.max > 0 ? grow : shrink) + 0x1p-100F;
  for (int axis = 0; axis < 3; ++axis) {
    node.bounds[axis][0][child] = min[axis];
    node.bounds[axis][1][child] = max[axis];
  }
}

void Bvh::refit(const Frame& frame, std::span<const Item> items) {
  frame_ = frame;
  refitNode(nodes_[0], items.data());
}

Extent Bvh::refitNode(Node& node, const Item* items) {
  Extent all;
  for (int slot = 0; slot < 4; ++slot) {
    const Child child = node.children[slot];
    Extent extent;
    if (child > 0) {
      extent = refitNode(nodes_[child], items);
    } else if (child < 0) {
      for (const std::int32_t primitive : leaves_[~child].primitives) {
        if (primitive >= 0) extent.add(Extent::of(items[primitive]));
      }
    }
    setBounds(node, slot, extent);
    all.add(extent);
  }
  return all;
}

}  // namespace raystroke::ray
