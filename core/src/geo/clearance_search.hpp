#pragma once

#include "raystroke/elevation.hpp"
#include "terrain/ground.hpp"

namespace raystroke::geo {

/// Finds the least height of a path over the ground. Both are linear over a triangle, so it lies on a
/// triangle's edge or corner, and nothing is sampled.
class ClearanceSearch {
 public:
  struct Point {
    /// In grid coordinates, with the path's height.
    Vec3 place;
    double distance;
  };

  /// With a `wavelength`, the path is a link of that `length`.
  explicit ClearanceSearch(const Elevation& elevation, double wavelength = 0, double length = 0)
      : elevation_(elevation), ground_(elevation.terrain()), wavelength_(wavelength), length_(length) {}

  /// From the x and y of Elevation::toPlane().
  Point pointAt(Vec2 plane, double height, double distance) const {
    return {ground_.toGrid(Vec3{plane.x, plane.y, height}), distance};
  }

  void along(const Point& from, const Point& to);
  /// Only the samples inside: its sides are for along().
  void within(const Point& a, const Point& b, const Point& c);
  std::optional<Clearance> result() const;

 private:
  /// Returns the clearance there.
  double visit(const Vec3& ground, double height, double distance, double touchDepth);
  void visitFresnel(double clearance, double distance);
  /// True, and the search incomplete, for two places on opposite sides of where the longitudes wrap.
  bool isTorn(const Point& a, const Point& b);

  const Elevation& elevation_;
  terrain::Ground ground_;
  double wavelength_, length_;
  /// Its `at` is in grid coordinates.
  Clearance best_{HUGE_VAL, {}, 0, HUGE_VAL, true};
};

}  // namespace raystroke::geo
