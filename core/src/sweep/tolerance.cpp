#include "sweep/tolerance.hpp"

namespace raystroke::collision {

double noiseBetween(const Box& a, const Box& b, bool aligned) {
  const double magnitudeA = largest(greater(a.max, -a.min));
  const double magnitudeB = largest(greater(b.max, -b.min));
  // Gaps are worked out from differences, so the span is rounded many times and the position only once or
  // twice.
  const double scale =
      largest(greater(a.max, b.max) - lesser(a.min, b.min)) + greater(magnitudeA, magnitudeB) / 16;
  // Aligned boxes are compared face to face, so the far corners of a vast floor cost no precision.
  const double nearer = lesser(magnitudeA, magnitudeB);
  return (aligned && nearer > 0 ? lesser(scale, 1024 * nearer) : scale) * 0x1p-45;
}

Tolerance toleranceOf(const Body& mover, const Extent& obstacles, const Vec3& moverShift,
                      const Vec3& obstacleShift) {
  const double noise =
      noiseBetween(shifted(mover.bounds, moverShift), shifted(obstacles.bounds, obstacleShift),
                   obstacles.aligned && mover.core == Body::Core::Aligned);
  const double rounding = lesser(obstacles.rounding, mover.thickness / 16);
  const bool thin = greater(mover.thickness, obstacles.thickness) <= 32 * noise;
  // A thin shape that sinks through its gap is through the surface, and each graze may cost it a skin of
  // that.
  const double rest = thin ? -64 * noise : 0;
  return {noise, 4 * noise, 16 * noise + 2 * rounding - rest, rounding, rest};
}

}  // namespace raystroke::collision
