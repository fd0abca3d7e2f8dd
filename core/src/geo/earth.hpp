#pragma once

// Geodesics on a sphere or an ellipsoid. Lengths are in mean radii of the earth, which on the sphere are
// radians. A direction is (east, north); at a pole, those are as on the meridian of the place's longitude.

#include "geo/sphere.hpp"
#include "raystroke/geo.hpp"

namespace raystroke::geo {

/// A place on a path, and the path's unit direction there.
struct Fix {
  Vec2 place, heading;
};

/// The shortest way from one place to another, with its unit directions at both.
struct Course {
  double length;
  Vec2 start, end;
};

class Earth {
 public:
  explicit Earth(EarthModel model);

  bool isSphere() const { return flattening_ == 0; }
  /// The lengths of a degree of longitude and of a degree of latitude.
  Vec2 degreeAt(double latitude) const;
  /// Follows a geodesic. The longitude changes by at most 180 degrees, and is not wrapped.
  Fix travel(Vec2 from, Vec2 heading, double distance) const;
  Course between(Vec2 from, Vec2 to) const;
  /// The area from the equator to a latitude, for each radian of longitude.
  double areaBelow(double latitude) const;
  /// Half a meridian's length: no two places are farther apart.
  double halfTurn() const;

 private:
  /// (cos, sin) of the reduced latitude, which is the latitude on Bessel's auxiliary sphere.
  Vec2 reduced(double latitude) const;
  Course betweenNearAntipodes(Vec2 from, Vec2 to) const;

  double equatorialRadius_;
  double flattening_;
};

}  // namespace raystroke::geo
