#include "ray/convex_region.hpp"

#include <algorithm>
#include <bit>

#include "math/vec3.hpp"

namespace raystroke::ray {

namespace {

double heightOver(const HalfSpace& plane, Vec3 point) { return dot(plane.normal, point) + plane.constant; }

/// A convex polygon, cut down by one plane after another as Sutherland and Hodgman (1974) do.
class Facet {
 public:
  Facet(std::initializer_list<Vec3> corners) : count_(corners.size()) {
    std::ranges::copy(corners, corners_);
  }

  /// False once nothing is left.
  bool clip(const HalfSpace& plane) {
    Vec3 kept[capacity];
    std::size_t count = 0;
    Vec3 from = corners_[count_ - 1];
    double fromHeight = heightOver(plane, from);
    for (std::size_t corner = 0; corner < count_ && count + 2 <= capacity; ++corner) {
      const Vec3 to = corners_[corner];
      const double toHeight = heightOver(plane, to);
      if ((fromHeight < 0 && toHeight > 0) || (fromHeight > 0 && toHeight < 0)) {
        kept[count++] = from + (to - from) * (fromHeight / (fromHeight - toHeight));
      }
      if (toHeight >= 0) kept[count++] = to;
      from = to;
      fromHeight = toHeight;
    }
    count_ = count;
    std::copy_n(kept, count, corners_);
    return count > 0;
  }

  bool clip(const HalfSpace* planes, ConvexRegion::Planes chosen) {
    for (; chosen != 0; chosen &= chosen - 1) {
      if (!clip(planes[std::countr_zero(chosen)])) return false;
    }
    return true;
  }

 private:
  /// Each plane adds a corner at most, and a box has six more.
  static constexpr std::size_t capacity = Frustum::maxPlanes + 12;

  Vec3 corners_[capacity];
  std::size_t count_;
};

}  // namespace

ConvexRegion::ConvexRegion(const Frustum& frustum) : count_(frustum.planes.size()) {
  std::ranges::copy(frustum.planes, planes_);
}

ConvexRegion ConvexRegion::within(const detail::Affine& placement) const {
  ConvexRegion local({{planes_, count_}});
  for (HalfSpace& plane : std::span(local.planes_, count_)) {
    const auto& [x, y, z] = placement.columns;
    plane = {{dot(plane.normal, x), dot(plane.normal, y), dot(plane.normal, z)},
             heightOver(plane, placement.shift)};
  }
  return local;
}

bool ConvexRegion::mayMeet(const Box& box, Planes& planes) const {
  for (Planes left = planes; left != 0; left &= left - 1) {
    const int index = std::countr_zero(left);
    const HalfSpace& plane = planes_[index];
    const Vec3 atMin{plane.normal.x * box.min.x, plane.normal.y * box.min.y, plane.normal.z * box.min.z};
    const Vec3 atMax{plane.normal.x * box.max.x, plane.normal.y * box.max.y, plane.normal.z * box.max.z};
    const Vec3 highest = math::max(atMin, atMax);
    const Vec3 lowest = math::min(atMin, atMax);
    if (highest.x + highest.y + highest.z + plane.constant < 0) return false;
    if (lowest.x + lowest.y + lowest.z + plane.constant >= 0) planes &= ~(Planes(1) << index);
  }
  return true;
}

bool ConvexRegion::meets(const Triangle& triangle, Planes planes) const {
  // Mostly a corner is inside every plane, or all are outside one, and nothing needs clipping.
  unsigned inside = 7;
  for (Planes left = planes; left != 0; left &= left - 1) {
    const HalfSpace& plane = planes_[std::countr_zero(left)];
    const auto isOver = [&](const Vec3& corner) { return unsigned(heightOver(plane, corner) >= 0); };
    const unsigned over = isOver(triangle.a) | isOver(triangle.b) << 1 | isOver(triangle.c) << 2;
    if (over == 0) return false;
    inside &= over;
  }
  return inside != 0 || Facet{triangle.a, triangle.b, triangle.c}.clip(planes_, planes);
}

bool ConvexRegion::meets(const Box& box, Planes planes) const {
  if (!mayMeet(box, planes)) return false;
  if (std::popcount(planes) <= 1) return true;
  const auto corner = [&](int bits) {
    return Vec3{(bits & 1 ? box.max : box.min).x, (bits & 2 ? box.max : box.min).y,
                (bits & 4 ? box.max : box.min).z};
  };
  HalfSpace walls[6];
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const int base = face % 2 << axis;
    const int u = 1 << (axis + 1) % 3;
    const int v = 1 << (axis + 2) % 3;
    if (Facet{corner(base), corner(base | u), corner(base | u | v), corner(base | v)}.clip(planes_, planes))
      return true;
    walls[face] = face % 2 ? HalfSpace{-math::worldAxes[axis], box.max[axis]}
                           : HalfSpace{math::worldAxes[axis], -box.min[axis]};
  }

  // The region may still lie wholly inside the box. Then so does its face in one of the planes.
  const Vec3 middle = (box.min + box.max) * 0.5;
  const double reach = length(box.max - box.min);
  for (Planes left = planes; left != 0; left &= left - 1) {
    const HalfSpace& plane = planes_[std::countr_zero(left)];
    const Vec3 foot = middle - plane.normal * (heightOver(plane, middle) / dot(plane.normal, plane.normal));
    const Vec3 u = math::anyPerpendicular(plane.normal) * reach;
    const Vec3 v = math::perpendicular(plane.normal, u) * reach;
    Facet face{foot + u, foot + v, foot - u, foot - v};
    if (face.clip(walls, 0x3f) && face.clip(planes_, planes & ~(left & -left))) return true;
  }
  return false;
}

}  // namespace raystroke::ray
