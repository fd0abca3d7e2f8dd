#include "math/vec3.hpp"
#include "ray/checks.hpp"
#include "ray/exact_volume.hpp"
#include "ray/slabs.hpp"
#include "ray/triangle.hpp"

namespace raystroke {

TriangleHit ray::describe(const Intersection& hit, const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3 edge1 = b - a, edge2 = c - a;
  Vec3 normal = cross(edge1, edge2);
  // In a sliver the products cancel, and might leave nothing.
  if (math::norm1(normal) <= 0x1p-20 * math::norm1(edge1) * math::norm1(edge2)) [[unlikely]] {
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 unit{};
      unit[axis] = 1;
      normal[axis] = exactVolume({b, a}, {c, a}, {unit, {}});
    }
  }
  normal = normal / math::max(math::norm1(normal), 0x1p-1022);
  normal = normal / math::max(length(normal), 0.5) + Vec3{};  // Adding zero turns -0 into 0.
  // Taken from the triangle, the point keeps its digits however far away the ray starts.
  const Vec3 point = a + (edge1 * hit.u + edge2 * hit.v);
  return {hit.t, hit.u, hit.v, point, normal, hit.frontFace};
}

Result<std::optional<TriangleHit>> intersectTriangle(const Ray& ray, const Triangle& triangle, Side side) {
  if (auto failure = ray::checkRay(ray)) return *failure;
  if (auto failure = ray::checkPoint(triangle.a, "a")) return *failure;
  if (auto failure = ray::checkPoint(triangle.b, "b")) return *failure;
  if (auto failure = ray::checkPoint(triangle.c, "c")) return *failure;
  const auto hit = ray::intersectWatertight(ray, triangle, side);
  return hit ? std::optional(ray::describe(*hit, triangle)) : std::nullopt;
}

Result<std::optional<BoxHit>> intersectBox(const Ray& ray, const Box& box) {
  if (auto failure = ray::checkRay(ray)) return *failure;
  if (auto failure = ray::checkPoint(box.min, "box.min")) return *failure;
  if (auto failure = ray::checkPoint(box.max, "box.max")) return *failure;
  for (int axis = 0; axis < 3; ++axis) {
    if (box.min[axis] > box.max[axis]) return invalidInput("box.min", "is above box.max", axis);
  }
  return ray::intersectSlabs(ray, box);
}

}  // namespace raystroke
