#include "ray/ray_probe.hpp"

#include <cmath>

namespace raystroke::ray {

RayProbe::RayProbe(const Bvh& tree, const Ray& ray, Vec3 reach) {
  const Bvh::Frame& frame = tree.frame();
  const Vec3 origin = frame.toLocal(ray.origin);
  reach = reach * frame.scale;

  int main = std::abs(ray.direction.y) > std::abs(ray.direction.x);
  if (std::abs(ray.direction.z) > std::abs(ray.direction[main])) main = 2;
  const double longest = std::abs(ray.direction[main]);
  const bool moves = longest > 0x1p-900;
  const Vec3 heading = moves ? ray.direction / longest : Vec3{};
  speed_ = greater(longest * frame.scale, 0x1p-900);

  // Start no sooner than the frame does, so that float32 is spent on the tree and not on the way there.
  const double skipped =
      greater(ray.near * speed_, moves ? -origin[main] * heading[main] - 1 - reach[main] : 0);
  start_ = skipped / speed_;
  const double lost = 0x1p-44 * (norm1(origin) + norm1(reach) + std::abs(skipped)) + 0x1p-60;
  const bool blind = lost > 1 || norm1(reach) > 0x1p30;
  shorten(blind ? HUGE_VAL : ray.far + lost / speed_);

  for (int axis = 0; axis < 3; ++axis) {
    // Where the tree is too small to tell from a point, reach all of it.
    const double at = blind ? 0 : origin[axis] + heading[axis] * skipped;
    const double half = blind ? 2 : reach[axis] + 0x1p-22 * (reach[axis] + std::abs(at)) + lost;
    const bool backward = heading[axis] < 0;
    const float step = float(greater(std::abs(heading[axis]), 0x1p-70));
    axes_[axis] = {simd::splat(float(backward ? at - half : at + half)),
                   simd::splat(float(backward ? at + half : at - half)),
                   simd::splat((backward ? -1 : 1) / step), std::size_t(32 * axis + 16 * backward)};
  }
}

}  // namespace raystroke::ray
