#pragma once

// What the queries of an Elevation share.

#include <algorithm>

#include "geo/sphere.hpp"
#include "raystroke/elevation.hpp"

namespace raystroke::geo {

Failure checkPlace(Vec2 lngLat, const char* subject);
Failure checkRefraction(double refraction);
/// How many columns go once round the earth, or 0 if that is not a whole number.
int columnsPerTurn(const Grid& grid);

/// A sphere made flatter by as much as the air bends light, so that sight lines over it are straight.
class SightSphere {
 public:
  explicit SightSphere(double refraction) : curvature_(std::max(1 - refraction, 1e-30) / earthRadius) {}

  /// A point at some distance along the ground, as its level distance from the start and its height over the
  /// start's level plane.
  Vec2 lift(double distance, double height) const {
    const Vec2 half = math::unitVector(curvature_ * distance / 2);
    const double chord = 2 * half.y / curvature_ * stretch(height);
    return {chord * half.x, height - chord * half.y};
  }

  /// The height, at `distance` along the ground, of the straight line that leaves from `height` with `slope`.
  double heightOnLine(double distance, double height, double slope) const {
    const Vec2 ground = lift(distance, 0);
    const double clearance = slope * ground.x - ground.y;
    return (height + clearance) / (1 - curvature_ * clearance);
  }

  /// How much wider apart two verticals stand at this height than at sea level.
  double stretch(double height) const { return 1 + curvature_ * height; }

 private:
  double curvature_;
};

/// A great-circle arc, in steps that are short enough to be straight on the grid.
class Track {
 public:
  /// Steps are about `stepLength` metres, or longer where that would take thousands of them.
  Track(const Elevation& elevation, Vec2 start, Vec2 end, double stepLength);

  /// False where the ends are opposite, so that no arc is the shorter.
  bool exists() const { return exists_; }
  double length() const { return angle_ * earthRadius; }
  Vec2 lngLatAt(double fraction) const;
  /// Moves to the next step. False once there is none.
  bool next();

  /// The ends of the step: x and y as from Elevation::toPlane(), and z the fraction of the arc.
  Vec3 from{};
  Vec3 to{};

 private:
  const Elevation& elevation_;
  Vec2 start_;
  Vec2 end_;
  Vec3 startUnit_;
  Vec3 heading_{};
  double angle_;
  bool exists_;
  int step_ = 0;
  int stepCount_;
  /// What to add to the longitude of `to` after a step that ended on the meridian opposite the grid's middle.
  double jump_ = 0;
};

}  // namespace raystroke::geo
