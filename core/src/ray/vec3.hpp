#pragma once

#include <cmath>

#include "raystroke/vec.hpp"

namespace raystroke::ray {

[[gnu::always_inline]] inline double lesser(double a, double b) { return b < a ? b : a; }
[[gnu::always_inline]] inline double greater(double a, double b) { return a < b ? b : a; }

inline Vec3 lesser(Vec3 a, Vec3 b) { return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)}; }
inline Vec3 greater(Vec3 a, Vec3 b) { return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)}; }

/// The sum of the components' magnitudes: a bound on the length that takes no root and no branch.
inline double norm1(Vec3 a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); }

}  // namespace raystroke::ray
