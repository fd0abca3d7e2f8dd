#pragma once

#include <cstddef>

#include "math/simd.hpp"
#include "ray/local_ray.hpp"
#include "ray/vec3.hpp"
#include "raystroke/bvh.hpp"
#include "raystroke/ray.hpp"

namespace raystroke::ray {

/// A ray, or a box that moves along one, made ready to walk() a tree. It may reach a box that the true ray
/// just misses, but never misses one: the slab test is widened by its error bound, after Ize, "Robust BVH Ray
/// Traversal" (2013).
class RayProbe {
 public:
  /// `reach` is the half extent of the moving box. With a zero direction, it finds what that box touches.
  RayProbe(const Bvh& tree, const Ray& ray, Vec3 reach = {});
  [[gnu::always_inline]] RayProbe(const LocalRay& ray, double far)
      : speed_(ray.speed), skipped_(ray.skipped - ray.lost) {
    for (int axis = 0; axis < 3; ++axis) {
      const double at = ray.origin[axis];
      const double half = ray.reach[axis] + 0x1p-22 * (ray.reach[axis] + std::abs(at)) + ray.lost;
      const double ahead = std::copysign(half, ray.heading[axis]);
      const double step = std::copysign(greater(std::abs(ray.heading[axis]), 0x1p-80), ray.heading[axis]);
      axes_[axis] = {simd::splat(float(at + ahead)), simd::splat(float(at - ahead)),
                     simd::splat(1 / float(step)), std::size_t(32 * axis + 16 * (step < 0))};
    }
    shorten(far);
  }

  /// Gives up on what lies beyond `t`. Boxes reached at `t` itself are still visited.
  [[gnu::always_inline]] void shorten(double t) {
    limit_ = float(lesser(0x1p60, t * speed_ - skipped_)) * slack;
  }
  [[gnu::always_inline]] float limit() const { return limit_; }

  [[gnu::always_inline]] unsigned reaches(const Bvh::Node& node, simd::F32x4& enter) const {
    return reaches(node.bounds, enter);
  }

  /// For any four boxes in the tree's frame, as [axis][min, max][lane], rounded to nearest or outward.
  [[gnu::always_inline]] unsigned reaches(const float (&bounds)[3][2][4], simd::F32x4& enter) const {
    using namespace simd;
    const auto* const bytes = reinterpret_cast<const char*>(bounds);
    const auto from = [&](const Axis& axis) __attribute__((always_inline)) {
      return (load<F32x4>(bytes + axis.nearPlanes) - axis.leading) * axis.inverse;
    };
    const auto to = [&](const Axis& axis) __attribute__((always_inline)) {
      return (load<F32x4>(bytes + (axis.nearPlanes ^ 16)) - axis.trailing) * axis.inverse;
    };
    enter = max(max(from(axes_[0]), from(axes_[1])), max(from(axes_[2]), F32x4{}));
    const F32x4 exit = min(min(to(axes_[0]), to(axes_[1])), min(to(axes_[2]), splat(limit_)));
    return bits(I32x4(enter <= exit * slack));
  }

 private:
  static constexpr float slack = 1 + 0x1p-20F;

  struct Axis {
    /// The moving box's two faces, at distance 0.
    simd::F32x4 leading, trailing;
    simd::F32x4 inverse;
    /// Byte offset of the planes that are met first.
    std::size_t nearPlanes;
  };

  Axis axes_[3];
  double speed_, skipped_;
  float limit_;
};

}  // namespace raystroke::ray
