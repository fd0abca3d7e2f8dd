#pragma once

#include <cstddef>
#include <cstdint>

#include "math/simd.hpp"
#include "math/vec3.hpp"
#include "ray/local_ray.hpp"

namespace raystroke::ray {

/// A ray, or a box that moves along one, made ready to traverse() a tree. It may reach a box that the true
/// ray just misses, but never misses one: the slab test is widened by its error bound, after Ize, "Robust BVH
/// Ray Traversal" (2013).
class TraversalRay {
 public:
  TraversalRay() = default;
  /// `reach` is the half extent of the moving box. With a zero direction, it finds what that box touches.
  TraversalRay(const Bvh& tree, const Ray& ray, Vec3 reach = {})
      : TraversalRay(LocalRay(tree.frame(), ray, reach), ray.far) {}

  TraversalRay(const LocalRay& ray, double far) : speed_(ray.speed), skipped_(ray.skipped) {
    using namespace simd;
    const I32x4 sign = I32x4(ray.heading) & INT32_MIN;
    const F32x4 half = ray.reach + 0x1p-22F * (ray.reach + abs(ray.origin)) + ray.lost;
    const auto ahead = F32x4(I32x4(half) | sign);
    store(leading_, ray.origin + ahead);
    store(trailing_, ray.origin - ahead);
    store(inverse_, I32x4(1 / max(abs(ray.heading), splat(0x1p-80F))) | sign);
    const U32x4 nearPlanes = U32x4{0, 32, 64} + (U32x4(sign) >> 27);
    store(nearPlanes_, nearPlanes);
    store(farPlanes_, nearPlanes ^ 16);
    shorten(far);
  }

  /// Skips what lies beyond `t`. Boxes reached at `t` itself are still visited.
  void shorten(double t) { limit_ = float(math::min(0x1p60, t * speed_ - skipped_)) * slack; }
  float limit() const { return limit_; }

  unsigned reaches(const Bvh::Node& node, simd::F32x4& enter) const { return reaches(node.bounds, enter); }
  unsigned reaches(const float (&bounds)[3][2][4], simd::F32x4& enter) const {
    return simd::bits(meets(bounds, enter));
  }

  /// For any four boxes in the tree's frame, as [axis][min, max][lane], rounded to nearest or outward.
  simd::I32x4 meets(const float (&bounds)[3][2][4], simd::F32x4& enter) const {
    using namespace simd;
    const auto* const bytes = reinterpret_cast<const char*>(bounds);
    const auto from = [&](int axis) {
      return (load<F32x4>(bytes + nearPlanes_[axis]) - leading_[axis]) * inverse_[axis];
    };
    const auto to = [&](int axis) {
      return (load<F32x4>(bytes + farPlanes_[axis]) - trailing_[axis]) * inverse_[axis];
    };
    enter = max(max(from(0), from(1)), max(from(2), F32x4{}));
    const F32x4 exit = min(min(to(0), to(1)), min(to(2), splat(limit_)));
    return enter <= exit * slack;
  }

 private:
  friend class Packet;

  static constexpr float slack = 1 + 0x1p-20F;

  /// The moving box's faces at distance 0, by axis.
  float leading_[4], trailing_[4];
  float inverse_[4];
  /// Byte offsets of the planes that are met first and last.
  std::uint32_t nearPlanes_[4], farPlanes_[4];
  double speed_, skipped_;
  float limit_;
};

}  // namespace raystroke::ray
