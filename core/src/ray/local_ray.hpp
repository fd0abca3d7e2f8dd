#pragma once

#include <cstddef>

#include "math/simd.hpp"
#include "raystroke/bvh.hpp"
#include "raystroke/ray.hpp"

namespace raystroke::ray {

/// A ray in a tree's frame. Its origin is moved forward to the frame, so that a distant origin costs no
/// float32 precision. Vectors are x, y, z, 0.
struct LocalRay {
  /// `halfExtent` is that of a box that moves along the ray.
  LocalRay(const Bvh::Frame& frame, const Ray& ray, const Vec3& halfExtent);

  simd::F32x4 origin;
  /// Its largest component, on the axis `main`, is 1 or -1.
  simd::F32x4 heading;
  simd::F32x4 reach;
  /// The world's t is no farther along the heading than t * speed - skipped.
  double speed, skipped;
  std::size_t main;
  /// A bound on how far the ray was moved before it was rounded to float32.
  float lost;
};

inline constexpr Vec3 noExtent{};

}  // namespace raystroke::ray
