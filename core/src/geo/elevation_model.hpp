#pragma once

// What the queries of an Elevation share.

#include <algorithm>

#include "geo/sphere.hpp"
#include "raystroke/elevation.hpp"

namespace raystroke::geo {

Failure checkLngLat(Vec2 lngLat, const char* subject);
Failure checkRefraction(double refraction);
/// How many columns go once round the earth, or 0 if that is not a whole number.
int columnsPerTurn(const Grid& grid);

/// The effective earth radius model of refraction: the sphere is flattened by as much as the air bends
/// light, so that sight lines over it are straight.
class EffectiveEarth {
 public:
  explicit EffectiveEarth(double refraction) : curvature_(std::max(1 - refraction, 1e-30) / earthRadius) {}

  /// Converts a distance along the ground and a height to x along the start's tangent plane and y above it.
  Vec2 toTangentFrame(double distance, double height) const {
    const Vec2 half = math::unitVector(curvature_ * distance / 2);
    const double chord = 2 * half.y / curvature_ * scaleAt(height);
    return {chord * half.x, height - chord * half.y};
  }

  /// The height, at `distance` along the ground, of the straight line that leaves from `height` with `slope`.
  double heightOnLine(double distance, double height, double slope) const {
    const Vec2 ground = toTangentFrame(distance, 0);
    const double clearance = slope * ground.x - ground.y;
    return (height + clearance) / (1 - curvature_ * clearance);
  }

  /// The ratio of horizontal distances at this height to those at sea level.
  double scaleAt(double height) const { return 1 + curvature_ * height; }

 private:
  double curvature_;
};

}  // namespace raystroke::geo
