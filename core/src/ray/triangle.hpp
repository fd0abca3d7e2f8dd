#pragma once

// Ray against triangle, after Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997).
// We depart from it in having no epsilon. Where rounding could have changed a sign, exact arithmetic decides,
// so triangles that share an edge always agree on which side of it a ray passes, and none slips between.

#include <cmath>
#include <cstdint>
#include <optional>

#include "raystroke/ray.hpp"

namespace raystroke::ray {

struct Intersection {
  double t, u, v;
  bool frontFace;
  /// Exactly on an edge or a corner, so a neighbour may report the same point.
  bool onEdge;
};

/// Orders hits by `t`. Where a front and a back face tie, the front comes first, and after that the lower
/// index.
struct HitRank {
  double distance = INFINITY;
  /// The triangle's index, with the top bit set for a back face.
  std::uint32_t order = UINT32_MAX;

  static HitRank of(const Intersection& hit, std::uint32_t triangle) {
    if (hit.frontFace) return {hit.t, triangle};
    // Two reports of one point on an edge differ in their last digits.
    return {hit.onEdge ? hit.t + 0x1p-49 * std::abs(hit.t) : hit.t, triangle | backBit};
  }
  bool isHit() const { return order != UINT32_MAX; }
  std::int32_t triangle() const { return std::int32_t(order & ~backBit); }
  bool operator<(const HitRank& other) const {
    return distance < other.distance || (distance == other.distance && order < other.order);
  }

  static constexpr std::uint32_t backBit = 1U << 31;
};

/// The watertight test, for input that has been checked. It applies the ray's near and far.
std::optional<Intersection> intersectWatertight(const Ray& ray, const Triangle& triangle, Side side);

/// Adds the point and the normal.
TriangleHit describe(const Intersection& hit, const Triangle& triangle);

}  // namespace raystroke::ray
