#include "sweep/tolerance.hpp"

#include "math/simd.hpp"

namespace raystroke::detail::sweep {

double noiseBetween(const Box& a, const Box& b, bool aligned) {
  using simd::F64x2, simd::max, simd::min, simd::swapped;
  // A lane for each box, since a choice between two scalars would be a branch.
  F64x2 magnitudes{};
  F64x2 span{};
  for (int axis = 0; axis < 3; ++axis) {
    const F64x2 low{a.min[axis], b.min[axis]};
    const F64x2 high{a.max[axis], b.max[axis]};
    magnitudes = max(magnitudes, max(high, -low));
    span = max(span, high - min(low, swapped(low)));
  }
  // Gaps are worked out from differences, so the span is rounded many times and the position only once or
  // twice.
  const double scale = max(span, swapped(span))[0] + max(magnitudes, swapped(magnitudes))[0] / 16;
  // Aligned boxes are compared face to face, so the far corners of a vast floor cost no precision.
  const double nearer = min(magnitudes, swapped(magnitudes))[0];
  return (aligned && nearer > 0 ? math::min(scale, 1024 * nearer) : scale) * 0x1p-45;
}

Tolerance toleranceOf(const Body& mover, const Extent& obstacles, const Vec3& moverShift,
                      const Vec3& obstacleShift) {
  const double noise =
      noiseBetween(translated(mover.bounds, moverShift), translated(obstacles.bounds, obstacleShift),
                   obstacles.aligned && mover.core == Body::Core::Aligned);
  const double rounding = min(obstacles.rounding, mover.thickness / 16);
  const bool thin = max(mover.thickness, obstacles.thickness) <= 32 * noise;
  // A thin shape must never use up its gap, and each graze may take one skin of it.
  const double rest = thin ? -64 * noise : 0;
  return {noise, 4 * noise, 16 * noise + 2 * rounding - rest, rounding, rest};
}

}  // namespace raystroke::detail::sweep
