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

/// The tangent of half a turn: positive for a turn to the left, and infinite for a reversal. It takes SIMD
/// lanes too.
template <class Real>
Real halfTurnTangent(Real sine, Real cosine) {
  // The two forms are equal. Each is used where it does not cancel. Adding zero takes the sign off a zero.
  const auto isGentle = cosine > 0;
  return (isGentle ? sine : 1 - cosine) / (isGentle ? 1 + cosine : sine + 0);
}

/// Between two unit directions.
inline double halfTurnTangent(Vec2 in, Vec2 out) { return halfTurnTangent(cross(in, out), dot(in, out)); }

}  // namespace raystroke::math
