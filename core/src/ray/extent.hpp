#pragma once

#include <cmath>

#include "math/simd.hpp"
#include "raystroke/bvh.hpp"

namespace raystroke::ray {

inline simd::F32x4 rounded(Vec3 point) {
  return simd::F32x4{float(point.x), float(point.y), float(point.z), 0};
}

/// A box in a tree's frame; the fourth lanes mean nothing. It starts empty.
struct Extent {
  simd::F32x4 min = simd::splat(HUGE_VALF), max = simd::splat(-HUGE_VALF);

  static Extent of(const Bvh::Item& item) {
    // An index read as a float is subnormal, and arithmetic on those is slow.
    const simd::I32x4 min = simd::load<simd::I32x4>(&item) & simd::I32x4{-1, -1, -1, 0};
    return {simd::F32x4(min), simd::load<simd::F32x4>(&item.max)};
  }

  static Extent of(const Bvh::Frame& frame, const Box& box) {
    return {rounded(frame.toLocal(box.min)), rounded(frame.toLocal(box.max))};
  }

  Bvh::Item toItem(std::int32_t primitive) const {
    return {{min[0], min[1], min[2]}, primitive, {max[0], max[1], max[2]}, 0};
  }

  void add(const Extent& other) {
    min = simd::min(min, other.min);
    max = simd::max(max, other.max);
  }

  float halfArea() const {
    const simd::F32x4 size = max - min;
    const simd::F32x4 faces = size * __builtin_shufflevector(size, size, 1, 2, 0, 3);
    return faces[0] + faces[1] + faces[2];
  }
};

/// Sets a child's box, widened to hold whatever was rounded to `extent`.
void setBounds(Bvh::Node& node, int child, const Extent& extent);

}  // namespace raystroke::ray
