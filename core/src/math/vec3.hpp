#pragma once

#include <cmath>

#include "math/simd.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::math {

inline constexpr Vec3 worldAxes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/// As std::min and std::max, but by value. Both give `a` where either argument is NaN.
#ifdef __wasm_simd128__
// Wasm engines branch on a choice between two doubles, but not between two vectors.
inline double min(double a, double b) { return __builtin_wasm_pmin_f64x2(simd::splat(a), simd::splat(b))[0]; }
inline double max(double a, double b) { return __builtin_wasm_pmax_f64x2(simd::splat(a), simd::splat(b))[0]; }
#else
inline double min(double a, double b) { return b < a ? b : a; }
inline double max(double a, double b) { return a < b ? b : a; }
#endif

inline Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
inline Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }

inline Vec3 magnitudes(Vec3 a) { return max(a, -a); }
inline double maxComponent(Vec3 a) { return max(max(a.x, a.y), a.z); }

/// The sum of the components' magnitudes: a bound on the length that takes no root and no branch.
inline double norm1(Vec3 a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); }

inline Box translated(const Box& box, Vec3 by) { return {box.min + by, box.max + by}; }

/// For a vector so short that its squares underflow.
[[gnu::noinline]] inline Vec3 normalizeTiny(Vec3 a) {
  if (a == Vec3{}) return a;
  while (length(a) <= 1e-140) a = a * 1e140;
  return a / length(a);
}

/// The zero vector stays zero.
inline Vec3 normalize(const Vec3& a) {
  const double size = length(a);
  return size > 1e-140 ? a / size : normalizeTiny(a);
}

/// The unit vector along cross(a, b), or zero. Unlike the plain cross product, it stays perpendicular to both
/// when they are nearly parallel.
inline Vec3 perpendicular(const Vec3& a, const Vec3& b) {
  const Vec3 along = normalize(a);
  return normalize(cross(along, b - along * dot(along, b)));
}

/// A unit vector perpendicular to `a`, with z = 0 unless `a` is near the z axis.
inline Vec3 anyPerpendicular(const Vec3& a) {
  const bool nearZ = std::abs(a.z) > 0.6 * length(a);
  return perpendicular(worldAxes[nearZ ? 1 : 2], a);
}

}  // namespace raystroke::math
