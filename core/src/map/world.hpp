#pragma once

// Web Mercator with the world from 0 to 1, and y growing southward.

#include <algorithm>

#include "geo/mercator.hpp"
#include "geo/sphere.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::map {

inline constexpr double circumference = 2 * math::pi * geo::earthRadius;
/// Places nearer than this would be packed as one.
inline constexpr double resolution = 0x1p-39;

/// Puts the points of `lines` from `first` on into `places`.
void toWorld(const Lines& lines, std::size_t first, std::span<Vec2> places);
Vec2 toWorld(Vec2 lngLat);

inline double northingAt(double y) { return std::clamp(2 * math::pi * (0.5 - y), -8.0, 8.0); }
/// In radians.
inline double latitudeAt(double y) { return geo::mercatorLatitude(northingAt(y)); }
inline double magnificationAt(double y) { return geo::mercatorScale(northingAt(y)); }

/// The length on the ground, in circumferences, of a segment that is straight on the map.
inline double groundLength(Vec2 from, Vec2 to) {
  const double dy = to.y - from.y;
  if (std::abs(dy) < 1e-5) return length(to - from) / magnificationAt(from.y + dy / 2);
  return length(to - from) * (latitudeAt(from.y) - latitudeAt(to.y)) / (2 * math::pi * dy);
}

/// How much of a segment's length on the ground lies before the share `t` of its length on the map.
inline double groundShare(Vec2 from, Vec2 to, double t) {
  const double whole = groundLength(from, to);
  return whole > 0 ? groundLength(from, from + (to - from) * t) / whole : t;
}

}  // namespace raystroke::map
