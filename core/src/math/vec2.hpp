#pragma once

// Operations on Vec2 that the public header leaves out.

#include <cmath>

#include "raystroke/vec.hpp"

namespace raystroke::math {

/// A quarter turn clockwise.
constexpr Vec2 rightOf(Vec2 vector) { return {vector.y, -vector.x}; }

/// `rotation` is the (cosine, sine) of a counter-clockwise angle.
constexpr Vec2 rotated(Vec2 vector, Vec2 rotation) {
  return vector * rotation.x + leftOf(vector) * rotation.y;
}

/// NaN for the zero vector.
inline Vec2 normalized(Vec2 vector) { return vector / length(vector); }

/// To the nearest whole numbers, with ties to even.
inline Vec2 rounded(Vec2 point) { return {std::nearbyint(point.x), std::nearbyint(point.y)}; }

constexpr Vec2 withoutZ(Vec3 point) { return {point.x, point.y}; }

/// The tangent of half the turn between two unit directions: positive for a turn to the left, and infinite
/// for a reversal.
inline double halfTurnTangent(Vec2 in, Vec2 out) {
  const double sine = cross(in, out);
  const double cosine = dot(in, out);
  // The two forms are equal. Each is used where it does not cancel.
  if (cosine > 0) return sine / (1 + cosine);
  if (sine != 0) return (1 - cosine) / sine;
  return INFINITY;
}

}  // namespace raystroke::math
