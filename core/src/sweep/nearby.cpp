#include "sweep/nearby.hpp"

#include <bit>

#include "math/simd.hpp"

namespace raystroke::detail::sweep {

namespace {

Box grown(const Box& box, double by) { return {box.min - Vec3{by, by, by}, box.max + Vec3{by, by, by}}; }

/// Whether `low` is at most `high` and `otherLow` at most `otherHigh`, in every component and with no branch.
bool areInOrder(const Vec3& low, const Vec3& high, const Vec3& otherLow, const Vec3& otherHigh) {
  using simd::F64x2;
  return simd::bits((F64x2{low.x, low.y} <= F64x2{high.x, high.y}) &
                    (F64x2{otherLow.x, otherLow.y} <= F64x2{otherHigh.x, otherHigh.y}) &
                    (F64x2{low.z, otherLow.z} <= F64x2{high.z, otherHigh.z})) == 3;
}

}  // namespace

void Nearby::gather(const Obstacles& obstacles, const Body& body, const Vec3& reach, double margin) {
  covered_ = {body.bounds.min - reach, body.bounds.max + reach};
  int count = 0;
  const Body region = alignedBody(covered_, body.planar);
  obstacles.visit({region, margin}, [&](const Body& obstacle, std::int32_t index) {
    if (count++ >= capacity) return Visitor::stop;
    bodies_[count - 1] = obstacle;
    indices_[count - 1] = index;
    return 0.0;
  });
  if (count > capacity) return;
  count_ = count;
  for (Body& each : std::span(bodies_, count)) {
    if (each.core != Body::Core::Triangle) continue;
    const auto& [first, second, third] = each.corners;
    each.bounds = translated({min(min(first, second), third), max(max(first, second), third)}, each.center);
    each.keepFaceNormal();
  }
}

bool Nearby::visit(const SweptVolume& swept, Visitor visitor) const {
  if (count_ < 0) return false;
  const Vec3 travel = swept.velocity * swept.horizon;
  const Box& start = swept.mover.bounds;
  const Box volume = grown({start.min + min(travel, {}), start.max + max(travel, {})}, swept.margin);
  if (!areInOrder(covered_.min, volume.min, volume.max, covered_.max)) return false;

  std::uint32_t touched = 0;
  for (int each = 0; each < count_; ++each) {
    const Box& bounds = bodies_[each].bounds;
    touched |= unsigned(areInOrder(bounds.min, volume.max, volume.min, bounds.max)) << each;
  }
  for (; touched != 0; touched &= touched - 1) {
    const int each = std::countr_zero(touched);
    if (visitor(bodies_[each], indices_[each]) < 0) break;
  }
  return true;
}

}  // namespace raystroke::detail::sweep
