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
  bool hasFaceNormal = false;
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
  union {
    Vec3 mean;
    /// A triangle's, if `hasFaceNormal`.
    Vec3 keptFaceNormal;
  };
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
  Vec3 support(const Vec3& direction) const {
    if (!isBox()) return supportOfPoints(direction);
    const Vec3 local = toLocal(direction);
    // By a table, since no processor could predict these signs.
    static constexpr double sides[] = {-1, 1};
    return toWorld({sides[local.x > 0] * half.x, sides[local.y > 0] * half.y, sides[local.z > 0] * half.z});
  }
  /// How far that vertex is along it.
  double reachAlong(const Vec3& direction) const {
    if (core == Core::Triangle) return max(max(dot(direction, corners[1]), dot(direction, corners[2])), 0);
    if (!isBox()) return dot(supportOfPoints(direction), direction);
    const Vec3 local = toLocal(direction);
    return std::abs(local.x) * half.x + std::abs(local.y) * half.y + std::abs(local.z) * half.z;
  }
  /// As support(), for any core but a box.
  Vec3 supportOfPoints(const Vec3& direction) const;
  /// The distance of the farthest vertex from a line through the centre; from the centre, for a zero `axis`.
  double radiusAbout(const Vec3& axis) const;

  /// Of a triangle's front, or zero where it has no area.
  Vec3 faceNormal() const { return hasFaceNormal ? keptFaceNormal : perpendicular(corners[1], corners[2]); }
  /// For a triangle that will be tested many times.
  void keepFaceNormal() {
    keptFaceNormal = faceNormal();
    hasFaceNormal = true;
  }

  // These change a body in place, since in wasm a copy of one costs as much as a small test.

  void setAligned(const Box& box, bool isPlanar);
  void setBall(const Vec3& middle, double ballRadius, bool isPlanar);
  /// Takes the place of `start` moved by `by`. It must be a copy of `start` otherwise.
  void place(const Body& start, const Vec3& by) {
    center = start.center + by;
    bounds = translated(start.bounds, by);
  }
  void advance(const Motion& motion, double time);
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

/// The separation of `a` from `b` along a unit normal. It is a lower bound on their distance.
double gapAlong(const Body& a, const Body& b, const Vec3& normal);

}  // namespace raystroke::detail::sweep
