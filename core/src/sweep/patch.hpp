#pragma once

#include "raystroke/array.hpp"
#include "sweep/body.hpp"

namespace raystroke::detail::sweep {

/// The corners of where two bodies touch, on a's surface. The normal points toward `a`, and points within
/// `slack` of each other or of the plane count as the same or as on it. Never empty.
Array<Vec3> contactPatch(const Body& a, const Body& b, const Vec3& normal, double slack);

/// Cuts points in a plane down to the corners of their convex hull, counter-clockwise about the normal.
void reduceToHull(Array<Vec3>& points, const Vec3& normal, double slack);

/// Two aligned boxes touch on a rectangle, whose corners need no rounding.
Array<Vec3> alignedPatch(const Box& a, const Box& b, const Vec3& normal, double slack);

Vec3 meanOf(const Array<Vec3>& points);

}  // namespace raystroke::detail::sweep
