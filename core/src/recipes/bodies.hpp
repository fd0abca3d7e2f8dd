#pragma once

#include <array>

#include "raystroke/vec.hpp"

namespace raystroke::recipes {

/// An oriented box. In 2D it lies in z = 0 and its third axis is not used.
struct Body {
  int dimensions;
  Vec3 center;
  Vec3 halfExtents;
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  int cornerCount() const { return 1 << dimensions; }
  /// Bit i of a corner's index picks the positive end of axis i.
  static bool isOnPositiveSide(int corner, int axis) { return (corner >> axis & 1) != 0; }
  Vec3 corner(int index) const;
  /// Half the length of the body's projection onto a unit axis.
  double radiusAlong(Vec3 axis) const;
};

/// What a body does in one frame.
struct Move {
  Vec3 translation;
  /// Axis times radians, about the body's centre.
  Vec3 spin;
};

/// The body after a fraction of its move.
Body moved(Body body, const Move& move, double time);

/// The axis times the angle of the quaternion (vector, scalar), which need not be of unit length.
Vec3 spinOfQuaternion(Vec3 vector, double scalar);

}  // namespace raystroke::recipes
