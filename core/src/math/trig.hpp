#pragma once

// Platform maths libraries differ in their last bits; these give the same bits everywhere.

#include "raystroke/vec.hpp"

namespace raystroke::math {

inline constexpr double pi = 3.14159265358979323846;

/// (cos, sin), within 3e-16 for angles up to 1e6 radians. Past that the error grows with the angle's own
/// rounding.
Vec2 unitVector(double angle);
/// In [-pi, pi]; 0 for (0, 0).
double atan2(double y, double x);

inline double sin(double angle) { return unitVector(angle).y; }
inline double cos(double angle) { return unitVector(angle).x; }
inline double asin(double value) { return atan2(value, std::sqrt((1 - value) * (1 + value))); }
inline double acos(double value) { return atan2(std::sqrt((1 - value) * (1 + value)), value); }

}  // namespace raystroke::math
