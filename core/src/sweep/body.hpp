#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "math/vec3.hpp"
#include "raystroke/shapes.hpp"

namespace raystroke::detail::sweep {

using math::anyPerpendicular, math::normalize, math::perpendicular, math::translated, math::worldAxes;
using math::max, math::maxComponent, math::min, math::norm1;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Every shape in one form: all points within `radius` of a convex core. A sphere's core is a box with no
/// extent, and a capsule's is a box with one.
struct Body {
  enum class Core : std::uint8_t {
    /// A box whose exact corners are `bounds`, with no radius.
    Aligned,
    Box,
    Triangle,
    /// A triangle and all that lies below it. As a polytope it is cut off half.z down.
    Column,
    Hull,
  };

  Core core;
  bool planar;
  Vec3 center;
  union {
    /// The rotation of a box, or any linear map of a hull.
    Vec3 axes[3];
    /// A triangle's, relative to the centre, which is the first of them.
    Vec3 corners[3];
  };
  Vec3 half;
  double radius;
  /// A hull's points as they were given, and their mean.
  std::span<const Vec3> points;
  Vec3 mean;
  /// Of the whole body before any turn. Not kept for triangles.
  Box bounds;
  /// Its least width; for a hull, within a small factor. Not kept for a World's primitives.
  double thickness;
  /// Unit: which way a Column extends.
  Vec3 down{0, 0, -1};
  /// The object of a Scene that it is part of, or -1.
  std::int32_t object = -1;

  bool isBox() const { return core <= Core::Box; }
  bool isBall() const { return core == Core::Box && half == Vec3{}; }
  bool isCapsule() const { return core == Core::Box && half.x > 0 && half.y == 0 && half.z == 0; }
  Vec3 toLocal(Vec3 a) const { return {dot(a, axes[0]), dot(a, axes[1]), dot(a, axes[2])}; }
  Vec3 toWorld(Vec3 a) const { return axes[0] * a.x + axes[1] * a.y + axes[2] * a.z; }

  /// The core's vertices, relative to the centre. Some may coincide.
  std::size_t vertexCount() const;
  Vec3 vertex(std::size_t index) const;
  /// The vertex that is farthest along `direction`.
  Vec3 support(const Vec3& direction) const;
  /// The distance of the farthest vertex from a line through the centre; from the centre, for a zero `axis`.
  double radiusAbout(const Vec3& axis) const;

  void setTriangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    core = Core::Triangle;
    center = a;
    corners[0] = {};
    corners[1] = b - a;
    corners[2] = c - a;
  }

  Body moved(const Vec3& by) const;
  Body at(const Motion& motion, double time) const;
  /// Extends a Column so far below `other` that its lower end cannot matter. Other bodies are unchanged.
  Body extendedBelow(const Body& other) const;
};

Body alignedBody(const Box& box, bool planar);
Body ballBody(const Vec3& center, double radius, bool planar);

/// The separation of `a` from `b` along a unit normal. It is a lower bound on their distance.
double gapAlong(const Body& a, const Body& b, const Vec3& normal);

}  // namespace raystroke::detail::sweep
