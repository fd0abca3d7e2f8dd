#pragma once

// The measures of a corner that both strokers go by. For unit directions a and b that turn by an angle t,
// the corner's "openness" is |a + b|² = 4 cos²(t / 2): 4 where the line runs straight, 0 where it doubles
// back. A miter is 2 / sqrt(openness) half widths long.

#include "raystroke/lines.hpp"

namespace raystroke::detail::stroke {

/// A corner is trimmed where the inner edges of its two segments meet within this share of either. Both may
/// then end at that point: what one loses the other covers, and neither turns inside out.
inline constexpr double trimShare = 0.49;
/// In a sharper corner, rounding moves the point where the inner edges meet too far to trim there.
inline constexpr double leastTrimOpenness = 1e-8;

/// Corners at least this open get a miter. With any join, that includes those too slight to tell from one.
inline double leastMiterOpenness(const OutlineOptions& outline, double radius) {
  // Miter and bevel differ by radius * (4 - openness) / 4.
  const double slight = 0.1 * outline.toleranceInRadii(radius);
  const double straight = 4 - (slight < 1e-7 ? slight : 1e-7);
  if (outline.join != Join::Miter) return straight;
  // The tip of a miter longer than this is mostly rounding error.
  constexpr double longestMiter = 1e6;
  const double limit = outline.miterLimit < longestMiter ? outline.miterLimit : longestMiter;
  // A miter exactly at the limit stays one, whichever way it rounds.
  const double atLimit = (4 - 1e-12) / (limit * limit);
  return atLimit < straight ? atLimit : straight;
}

/// Rounds away what is below 1e-146, so that the squared distance between unequal points never underflows.
template <class Coordinates>
inline Coordinates flushTiny(Coordinates value) {
  return value + 1e-130 - 1e-130;
}

}  // namespace raystroke::detail::stroke
