#pragma once

#include <cstddef>

#include "math/simd.hpp"
#include "ray/local_ray.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

/// Whether each of four triangles in a plane may hold (0, 0), if no coordinate is off by more than `error`.
inline simd::I32x4 mayHoldOrigin(const simd::F32x4 (&x)[3], const simd::F32x4 (&y)[3], float error) {
  using namespace simd;
  const F32x4 u = x[2] * y[1] - y[2] * x[1];
  const F32x4 v = x[0] * y[2] - y[0] * x[2];
  const F32x4 w = x[1] * y[0] - y[1] * x[0];
  const F32x4 reach = abs(x[0]) + abs(y[0]) + (abs(x[1]) + abs(y[1])) + (abs(x[2]) + abs(y[2]));
  const F32x4 errorBound = (reach + error) * (2 * error);
  // An unused lane is NaN, and fails both comparisons.
  return I32x4((min(min(u, v), w) >= -errorBound) | (max(max(u, v), w) <= errorBound));
}

/// Rules out, four at a time in float32, the triangles that a ray's line surely misses. It shears space so
/// that the line becomes a point, as in Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection"
/// (2013).
class TriangleCuller {
 public:
  TriangleCuller() = default;
  explicit TriangleCuller(const LocalRay& ray) {
    along_ = ray.main;
    x_ = along_ == 0 ? 1 : 0;
    y_ = 3 - along_ - x_;
    float origin[4], heading[4];
    simd::store(origin, ray.origin);
    simd::store(heading, ray.heading);
    slopeX_ = heading[x_] * heading[along_];
    slopeY_ = heading[y_] * heading[along_];
    offsetX_ = origin[x_] - slopeX_ * origin[along_];
    offsetY_ = origin[y_] - slopeY_ * origin[along_];
    // For a ray that meets the frame, the roundings on the way to a sheared coordinate stay below 24 * 2^-24.
    error_ = 0x1.8p-20F + 2 * ray.lost;
  }

  /// A bit for each lane that needs the exact test.
  unsigned candidates(const Mesh::LeafCorners& corners) const {
    using namespace simd;
    F32x4 x[3], y[3];
    for (int corner = 0; corner < 3; ++corner) {
      const auto along = load<F32x4>(corners.at[corner][along_]);
      x[corner] = load<F32x4>(corners.at[corner][x_]) - offsetX_ - slopeX_ * along;
      y[corner] = load<F32x4>(corners.at[corner][y_]) - offsetY_ - slopeY_ * along;
    }
    return bits(mayHoldOrigin(x, y, error_));
  }

 private:
  std::size_t along_, x_, y_;
  float slopeX_, slopeY_, offsetX_, offsetY_, error_;
};

}  // namespace raystroke::ray
