#pragma once

#include "geo/sphere.hpp"
#include "raystroke/elevation.hpp"

namespace raystroke::geo {

/// A great-circle arc, in steps that are short enough to be straight on the grid.
class GreatCircleWalk {
 public:
  /// Steps are about `stepLength` metres, or longer where that would take thousands of them.
  GreatCircleWalk(const Elevation& elevation, Vec2 start, Vec2 end, double stepLength);

  /// False where the ends are antipodal, so that no arc is the shorter.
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
