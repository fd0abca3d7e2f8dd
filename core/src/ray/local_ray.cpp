#include "ray/local_ray.hpp"

#include <bit>

namespace raystroke::ray {

namespace {

using namespace simd;

/// Wasm engines branch on a choice between two doubles, but not between two vectors.
struct Halves {
  F64x2 xy, z;

  explicit Halves(const Vec3& vector) : xy(load<F64x2>(&vector)), z{vector.z, 0} {}
  Halves(F64x2 xy, F64x2 z) : xy(xy), z(z) {}

  F32x4 rounded() const { return narrowed(xy, z); }
};

}  // namespace

LocalRay::LocalRay(const Bvh::Frame& frame, const Ray& ray, const Vec3& halfExtent) {
  const Halves start(ray.origin), zero(frame.origin), direction(ray.direction), extent(halfExtent);
  const Halves from{(start.xy - zero.xy) * frame.scale, (start.z - zero.z) * frame.scale};
  const Halves half{extent.xy * frame.scale, extent.z * frame.scale};

  F64x2 longest = max(abs(direction.xy), max(abs(direction.z), splat(0x1p-500)));
  longest = max(longest, swapped(longest));
  main = std::countr_zero(bits(Mask64x2(abs(direction.xy) == longest)) | 4);
  const Halves step{direction.xy / longest, direction.z / longest};
  const F64x2 speeds = longest * frame.scale;

  double toCentre[4];
  store(toCentre, -from.xy * step.xy - half.xy);
  store(toCentre + 2, -from.z * step.z - half.z);
  const F64x2 skip = max(speeds * ray.near, min(splat(toCentre[main] - 1), speeds * ray.far));
  const F64x2 sizes = abs(from.xy) + abs(from.z) + half.xy + half.z;
  const double moved = 0x1p-44 * (sizes + swapped(sizes) + abs(skip))[0] + 0x1p-60;

  heading = step.rounded();
  speed = speeds[0];
  if (moved > 0x1p-4) [[unlikely]] {
    // The tree is too small to tell from a point, so start at its centre and visit every node.
    origin = reach = F32x4{};
    skipped = -HUGE_VAL;
    lost = 4;
    return;
  }
  origin = Halves(from.xy + step.xy * skip, from.z + step.z * skip).rounded();
  reach = half.rounded();
  skipped = skip[0] - moved;
  lost = float(moved);
}

}  // namespace raystroke::ray
