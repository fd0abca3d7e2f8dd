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

/// Orders hits by `t`. Where a front and a back face tie within rounding the front comes first, and after
/// that the lower index.
struct HitRank {
  double distance = INFINITY;
  std::uint32_t triangle = UINT32_MAX;

  static HitRank of(double t, bool frontFace, std::uint32_t triangle) {
    return {frontFace ? t : t + 0x1p-49 * std::abs(t), triangle};
  }
  bool operator<(const HitRank& other) const {
    return distance < other.distance || (distance == other.distance && triangle < other.triangle);
  }
};

/// The watertight test, for input that has been checked. It applies the ray's near and far.
std::optional<Intersection> intersectWatertight(const Ray& ray, const Triangle& triangle, Side side);

/// Adds the point and the normal.
TriangleHit describe(const Intersection& hit, const Triangle& triangle);

}  // namespace raystroke::ray
