#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "ray/triangle.hpp"
#include "scenes.hpp"

namespace raystroke::test {

/// Every triangle's hit, by t, then front faces first, and then by index. On an edge, t ties within rounding.
inline std::vector<MeshHit> everyHit(const Scene& scene, const Ray& ray, Side side = Side::Both) {
  std::vector<MeshHit> hits;
  for (std::uint32_t index = 0; index < scene.count(); ++index) {
    if (const auto hit = *intersectTriangle(ray, scene.triangle(index), side)) hits.push_back({*hit, index});
  }
  const auto key = [&](const MeshHit& hit) {
    const bool yields =
        !hit.frontFace && ray::intersectWatertight(ray, scene.triangle(hit.triangle), side)->onEdge;
    return std::pair(hit.t + (yields ? 0x1p-49 * std::abs(hit.t) : 0), !hit.frontFace);
  };
  std::ranges::stable_sort(hits, {}, key);
  return hits;
}

inline double distanceToSegment(Vec3 point, Vec3 a, Vec3 b) {
  const double along = a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return length(point - a - (b - a) * along);
}

/// By the normal equations, in long double, which the library's own method shares nothing with.
inline double distanceToTriangle(Vec3 point, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const double rim = std::min(
      {distanceToSegment(point, a, b), distanceToSegment(point, b, c), distanceToSegment(point, c, a)});
  const auto product = [](Vec3 p, Vec3 q) { return 1.0L * p.x * q.x + 1.0L * p.y * q.y + 1.0L * p.z * q.z; };
  const Vec3 e = b - a, f = c - a, s = point - a;
  const long double gram = product(e, e) * product(f, f) - product(e, f) * product(e, f);
  if (gram <= 0) return rim;
  const long double u = (product(s, e) * product(f, f) - product(s, f) * product(e, f)) / gram;
  const long double v = (product(s, f) * product(e, e) - product(s, e) * product(e, f)) / gram;
  return u < 0 || v < 0 || u + v > 1 ? rim : std::min(rim, length(s - e * double(u) - f * double(v)));
}

inline double distanceToScene(const Scene& scene, Vec3 point) {
  double least = HUGE_VAL;
  for (std::size_t index = 0; index < scene.count(); ++index) {
    least = std::min(least, distanceToTriangle(point, scene.triangle(index)));
  }
  return least;
}

inline std::vector<double> flatten(const std::vector<Ray>& rays) {
  std::vector<double> numbers;
  for (const auto& [origin, direction, near, far] : rays) {
    numbers.insert(numbers.end(), {origin.x, origin.y, origin.z, direction.x, direction.y, direction.z});
  }
  return numbers;
}

/// What both batch queries say of some rays.
struct Batch {
  std::vector<double> t;
  std::vector<std::int32_t> index;
  std::vector<std::uint8_t> occluded;
  bool failed;

  Batch(const World& world, const std::vector<Ray>& rays, const BatchOptions& options = {})
      : t(rays.size()), index(rays.size()), occluded(rays.size()) {
    const std::vector<double> numbers = flatten(rays);
    failed = world.raycastMany(numbers, t, index, options) || world.occludedMany(numbers, occluded, options);
  }
};

}  // namespace raystroke::test
