#include "ray/local_ray.hpp"

namespace raystroke::ray {

LocalRay::LocalRay(const Bvh::Frame& frame, const Ray& ray, Vec3 halfExtent) {
  const Vec3 from = frame.toLocal(ray.origin), half = halfExtent * frame.scale;
  const double x = std::abs(ray.direction.x), y = std::abs(ray.direction.y), z = std::abs(ray.direction.z);
  const double longest = greater(greater(x, y), greater(z, 0x1p-500));
  main = longest == x ? 0 : longest == y ? 1 : 2;
  for (int axis = 0; axis < 3; ++axis) {
    origin[axis] = from[axis];
    heading[axis] = ray.direction[axis] / longest;
    reach[axis] = half[axis];
  }
  speed = longest * frame.scale;
  const double toFrame = -origin[main] * heading[main] - 1 - reach[main];
  skipped = greater(ray.near * speed, lesser(toFrame, ray.far * speed));
  lost = 0x1p-44 * (norm1(from) + norm1(half) + std::abs(skipped)) + 0x1p-60;
  for (int axis = 0; axis < 3; ++axis) origin[axis] += heading[axis] * skipped;

  // Where the tree is too small to tell from a point, stand in the middle and reach all of it.
  if (lost > 0x1p-4) [[unlikely]] {
    for (int axis = 0; axis < 3; ++axis) origin[axis] = reach[axis] = 0;
    lost = 4;
    skipped = -HUGE_VAL;
  }
}

}  // namespace raystroke::ray
