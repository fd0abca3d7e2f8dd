#pragma once

// The earth as a sphere. A place is (longitude, latitude) in degrees, or a unit vector whose z points
// north.

#include "math/trig.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::geo {

/// The mean radius, in metres.
inline constexpr double earthRadius = 6'371'008.8;
inline constexpr double radiansPerDegree = math::pi / 180;

/// Into [-180, 180].
inline double wrapLongitude(double degrees) { return degrees - 360 * std::nearbyint(degrees / 360); }

/// (cos, sin), exact at whole quarter turns.
Vec2 unitOfDegrees(double degrees);

/// Longitudes a whole turn apart give the same bits, as do all longitudes at a pole.
Vec3 toUnit(Vec2 lngLat);
/// The vector may have any length.
Vec2 toLngLat(Vec3 direction);
/// The great-circle distance between two unit vectors, in radians.
double angleBetween(Vec3 a, Vec3 b);

}  // namespace raystroke::geo
