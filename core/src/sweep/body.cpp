#include "sweep/body.hpp"

#include "math/trig.hpp"

namespace raystroke::detail::sweep {

std::size_t Body::vertexCount() const {
  if (core == Core::Hull) return points.size();
  if (!isBox()) return core == Core::Column ? 6 : 3;
  if (half.z != 0) return 8;
  if (half.y != 0) return 4;
  return half.x != 0 ? 2 : 1;
}

Vec3 Body::vertex(std::size_t index) const {
  if (core == Core::Triangle || core == Core::Column) {
    return index < 3 ? corners[index] : corners[index - 3] + down * half.z;
  }
  const auto side = [index](std::size_t bit, double extent) { return (index & bit) != 0 ? extent : -extent; };
  return toWorld(isBox() ? Vec3{side(1, half.x), side(2, half.y), side(4, half.z)} : points[index] - mean);
}

Vec3 Body::supportOfPoints(const Vec3& direction) const {
  const bool triangle = core == Core::Triangle || core == Core::Column;
  const Vec3 local = triangle ? direction : toLocal(direction);
  const std::span<const Vec3> candidates = triangle ? std::span<const Vec3>(corners) : points;
  const Vec3 origin = triangle ? Vec3{} : mean;
  std::size_t best = 0;
  double farthest = -infinity;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const double along = dot(candidates[index] - origin, local);
    if (along > farthest) {
      farthest = along;
      best = index;
    }
  }
  if (core == Core::Triangle) return corners[best];
  return vertex(core == Core::Column && dot(direction, down) > 0 ? best + 3 : best);
}

double Body::radiusAbout(const Vec3& axis) const {
  double reach = 0;
  for (std::size_t index = vertexCount(); index-- > 0;) {
    const Vec3 arm = vertex(index);
    reach = max(reach, length(arm - axis * dot(arm, axis)));
  }
  return reach;
}

Body Body::moved(const Vec3& by) const {
  Body body = *this;
  body.place(*this, by);
  return body;
}

Body Body::at(const Motion& motion, double time) const {
  Body body = *this;
  body.advance(motion, time);
  return body;
}

void Body::advance(const Motion& motion, double time) {
  place(*this, motion.translation * time);
  const Vec3 spin = motion.spin * time;
  if (spin == Vec3{}) return;
  if (core == Core::Aligned) core = Core::Box;
  const Vec3 rotationAxis = normalize(spin);
  const Vec2 turn = math::unitVector(dot(spin, rotationAxis));
  for (Vec3& axis : axes) {
    const Vec3 along = rotationAxis * dot(rotationAxis, axis);
    axis = along + (axis - along) * turn.x + cross(rotationAxis, axis) * turn.y;
  }
}

Body Body::extendedBelow(const Body& other) const {
  Body body = *this;
  if (core == Core::Column) {
    body.half.z = 0;
    const double sizes = body.radiusAbout({}) + length(other.bounds.max - other.bounds.min);
    body.half.z = 3 * (sizes + max(dot(other.center - center, down), 0));
  }
  return body;
}

void Body::setAligned(const Box& box, bool isPlanar) {
  core = Core::Aligned;
  planar = isPlanar;
  half = (box.max - box.min) * 0.5;
  center = box.min + half;
  axes[0] = {1, 0, 0};
  axes[1] = {0, 1, 0};
  axes[2] = {0, 0, 1};
  radius = thickness = 0;
  mean = {};
  bounds = box;
}

void Body::setBall(const Vec3& middle, double ballRadius, bool isPlanar) {
  setAligned({middle, middle}, isPlanar);
  const Vec3 reach{ballRadius, ballRadius, planar ? 0 : ballRadius};
  core = Core::Box;
  radius = ballRadius;
  bounds = {middle - reach, middle + reach};
}

Body alignedBody(const Box& box, bool planar) {
  Body body;
  body.setAligned(box, planar);
  return body;
}

double gapAlong(const Body& a, const Body& b, const Vec3& normal) {
  if (a.core == Body::Core::Aligned && b.core == Body::Core::Aligned) {
    // From the corners, which stay exact when one box dwarfs the other.
    double gap = 0;
    for (int axis = 0; axis < 3; ++axis) {
      gap += normal[axis] * (normal[axis] > 0 ? a.bounds.min[axis] - b.bounds.max[axis]
                                              : a.bounds.max[axis] - b.bounds.min[axis]);
    }
    return gap;
  }
  return dot(normal, a.center - b.center) - a.reachAlong(-normal) - b.reachAlong(normal) - a.radius -
         b.radius;
}

}  // namespace raystroke::detail::sweep
