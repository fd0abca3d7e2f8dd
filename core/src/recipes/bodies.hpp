#pragma once

#include <array>

#include "raystroke/vec.hpp"

namespace raystroke::recipes {

/// A box that may be turned. In 2D it lies in z = 0 and its third axis is not used.
struct Body {
  int dimensions;
  Vec3 center;
  Vec3 halfExtents;
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  int cornerCount() const { return 1 << dimensions; }
  /// Bit i of `index` picks the positive end of axis i.
  Vec3 corner(int index) const;
  /// Half the length of the body's shadow on a unit axis.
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

/// The spin that turns as the quaternion (vector, scalar) does. It need not be of unit length.
Vec3 spinOfQuaternion(Vec3 vector, double scalar);

}  // namespace raystroke::recipes
