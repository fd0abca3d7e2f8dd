#pragma once

// Exact predicates on whole numbers of up to 47 bits, held in doubles. Each takes the floating-point answer
// where that is certain. Otherwise its error is small, so integer arithmetic modulo 2^64 corrects it.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "raystroke/vec.hpp"

namespace raystroke::planar {

/// cross(a, b), rounded only at the end.
double exactCross(double ax, double ay, double bx, double by);

/// Has exactly the sign of cross(a, b): rounding can make two products equal, but never reverses their order.
inline double turn(Vec2 a, Vec2 b) {
  const double estimate = a.x * b.y - a.y * b.x;
  if (estimate != 0) [[likely]] {
    return estimate;
  }
  return exactCross(a.x, a.y, b.x, b.y);
}

/// cross(a, b) within about 2^-40 of its own size, however much the products cancel.
inline double accurateCross(Vec2 a, Vec2 b) {
  const double estimate = cross(a, b);
  return std::abs(estimate) > 0x1p-12 * std::abs(a.x * b.y) ? estimate : exactCross(a.x, a.y, b.x, b.y);
}

/// The order of the sweep: upward, and from left to right along each row.
inline bool precedes(Vec2 a, Vec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

/// From `start` to `start + along`.
struct Segment {
  Vec2 start, along;

  Vec2 end() const { return start + along; }
  /// Positive for a point on the left, zero for one on the line.
  double side(Vec2 point) const { return turn(along, point - start); }
};

/// Where two segments cross, as an estimate.
struct IntersectionEstimate {
  Vec2 point;
  /// The true y lies within this of the estimate's. Crossings nearer together than this may be output out of
  /// order.
  double rowError;
};

/// For these two, `a` must properly cross `b` from left to right, and neither may run downward.
inline IntersectionEstimate estimateIntersection(const Segment& a, const Segment& b) {
  const auto norm1 = [](Vec2 along) { return std::abs(along.x) + along.y; };
  const double before = accurateCross(b.along, a.start - b.start);
  const double perSpan = 1 / (before - accurateCross(b.along, a.end() - b.start));
  const double productSize = norm1(b.along) * (norm1(a.along) + norm1(b.along));
  const double share = 0x1p-50 * productSize * perSpan;
  return {a.start + a.along * (before * perSpan), a.along.y * std::min(share, 0x1p-38) + 0.125};
}
/// Exactly whether they cross below `row`, which must be within 2^29 of the crossing.
bool intersectBelow(const Segment& a, const Segment& b, double row);

}  // namespace raystroke::planar
