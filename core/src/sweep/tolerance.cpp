#include "sweep/tolerance.hpp"

namespace raystroke::collision {

Tolerance toleranceOf(const Body& mover, const Extent& obstacles, const Vec3& moverShift,
                      const Vec3& obstacleShift) {
  const Box a = shifted(mover.bounds, moverShift);
  const Box b = shifted(obstacles.bounds, obstacleShift);
  const double magnitudeA = largest(greater(a.max, -a.min));
  const double magnitudeB = largest(greater(b.max, -b.min));
  // Gaps are worked out from differences, so the span is rounded many times and the position only once or
  // twice.
  double scale = largest(greater(a.max, b.max) - lesser(a.min, b.min)) + greater(magnitudeA, magnitudeB) / 16;
  // Aligned boxes are compared face to face, so the far corners of a vast floor cost no precision.
  const double nearer = lesser(magnitudeA, magnitudeB);
  if (obstacles.aligned && mover.core == Body::Core::Aligned && nearer > 0)
    scale = lesser(scale, 1024 * nearer);

  const double noise = scale * 0x1p-45;
  const double rounding = lesser(obstacles.rounding, mover.thickness / 16);
  const bool thin = greater(mover.thickness, obstacles.thickness) <= 32 * noise;
  // A thin shape that sinks through its gap is through the surface, and each graze may cost it a skin of
  // that.
  const double rest = thin ? -64 * noise : 0;
  return {noise, 4 * noise, 16 * noise + 2 * rounding - rest, rounding, rest};
}

}  // namespace raystroke::collision
