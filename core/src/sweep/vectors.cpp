#include "sweep/vectors.hpp"

namespace raystroke::collision {

[[gnu::noinline]] Vec3 unit(const Vec3& a) {
  const double size = length(a);
  // Below this the squares lose their precision.
  if (size > 1e-140) return a / size;
  return a == Vec3{} ? a : unit(a * 1e140);
}

[[gnu::noinline]] Vec3 squareTo(const Vec3& a, const Vec3& b) {
  const Vec3 along = unit(a);
  return unit(cross(along, b - along * dot(along, b)));
}

Vec3 anySquareTo(const Vec3& a) { return squareTo(worldAxes[std::abs(a.z) > 0.6 * length(a) ? 1 : 2], a); }

}  // namespace raystroke::collision
