#pragma once

#include <span>
#include <variant>

#include "raystroke/vec.hpp"

namespace raystroke {

/// A rotation. Any length but zero will do.
struct Quaternion {
  double x = 0, y = 0, z = 0, w = 1;

  /// The rotation of a 2D shape, counter-clockwise in radians.
  static Quaternion aboutZ(double angle);
};

struct OrientedBox {
  Vec3 center, halfExtents;
  Quaternion rotation{};
};

struct Sphere {
  Vec3 center;
  double radius;
};

struct Capsule {
  Vec3 start, end;
  double radius;
};

/// The convex hull of some points, which may repeat, lie inside it or be all in one plane.
struct Convex {
  std::span<const Vec3> vertices;
};

/// In 2D, every z is ignored.
using Shape = std::variant<Box, OrientedBox, Sphere, Capsule, Convex>;

/// What a shape does between time 0 and time 1, at a steady rate.
struct Motion {
  /// The most radians that one motion may turn.
  static constexpr double maxSpin = 1e4;

  Vec3 translation{};
  /// Axis times radians, about the shape's centre: for a Convex, its vertices' mean. In 2D only z counts.
  Vec3 spin{};
};

}  // namespace raystroke
