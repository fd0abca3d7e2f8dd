// A moving sphere is a ray against the obstacle grown by its radius: flat over faces, cylinders round edges
// and spheres round corners. Normals here are not yet of unit length.

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

/// When start + velocity * t comes within `radius` of the origin. Measuring from the nearest approach, rather
/// than by the discriminant, keeps its precision for a start far away.
double enterOrigin(const Vec3& start, const Vec3& velocity, double radius) {
  if (dot(start, start) <= radius * radius) return 0;
  const double closing = -dot(start, velocity);
  if (closing <= 0) return infinity;
  const double speedSquared = dot(velocity, velocity);
  const double nearestTime = closing / speedSquared;
  const Vec3 nearest = start + velocity * nearestTime;
  const double halfChordSquared = radius * radius - dot(nearest, nearest);
  return halfChordSquared >= 0 ? max(nearestTime - std::sqrt(halfChordSquared / speedSquared), 0) : infinity;
}

/// The planes of a box's faces cut space into 27 regions, and in each the nearest point of the box is on one
/// face, edge or corner. This follows the ray from region to region.
Entry enterBox(const Vec3& start, const Vec3& velocity, double radius, const Vec3& half) {
  int sides[3];
  for (int axis = 0; axis < 3; ++axis) {
    sides[axis] = start[axis] > half[axis] ? 1 : start[axis] < -half[axis] ? -1 : 0;
  }
  Entry previous{0};
  for (;;) {
    Vec3 offset{};
    Vec3 drift{};
    double leave = infinity;
    int crossed = -1;
    for (int axis = 0; axis < 3; ++axis) {
      const int side = sides[axis];
      const int heading = velocity[axis] > 0 ? 1 : -1;
      if (side != 0 || half[axis] == 0) {
        offset[axis] = start[axis] - side * half[axis] + velocity[axis] * previous.time;
        drift[axis] = velocity[axis];
      }
      if (velocity[axis] == 0 || side == heading || half[axis] == 0) continue;
      const double time = ((side != 0 ? side : heading) * half[axis] - start[axis]) / velocity[axis];
      if (time < leave) {
        leave = time;
        crossed = axis;
      }
    }
    // Only rounding can carry the point into the box itself.
    if (offset == Vec3{}) return previous;
    const double wait = enterOrigin(offset, drift, radius);
    if (crossed < 0 || previous.time + wait <= leave) {
      const Vec3 normal = offset + drift * wait;
      return {previous.time + wait, normal == Vec3{} ? offset : normal};
    }
    sides[crossed] += velocity[crossed] > 0 ? 1 : -1;
    previous = {leave, offset};
  }
}

Entry enterTriangle(Vec3 start, Vec3 velocity, double radius, const Body& triangle) {
  const auto& corners = triangle.corners;
  Vec3 normal = triangle.faceNormal();
  const Vec3 front = normal;
  if (dot(start, normal) < 0) normal = -normal;
  const double height = dot(start, normal) - radius;
  const double closing = -dot(velocity, normal);
  if (height > 0 && closing <= 0) return {};
  const double planeTime = height > 0 ? height / closing : 0;

  const Vec3 landing = start + velocity * planeTime;
  bool overFace = true;
  for (int index = 0; index < 3; ++index) {
    const Vec3 edge = corners[(index + 1) % 3] - corners[index];
    overFace = overFace && dot(cross(edge, landing - corners[index]), front) > 0;
  }
  if (overFace) return {planeTime, normal};

  Entry first;
  for (int index = 0; index < 3; ++index) {
    const Vec3 from = start - corners[index];
    const double cornerTime = enterOrigin(from, velocity, radius);
    if (cornerTime < first.time) first = {cornerTime, from + velocity * cornerTime};

    const Vec3 edge = corners[(index + 1) % 3] - corners[index];
    const double lengthSquared = dot(edge, edge);
    if (lengthSquared == 0) continue;
    const double along = dot(from, edge) / lengthSquared;
    const double alongRate = dot(velocity, edge) / lengthSquared;
    const Vec3 offset = from - edge * along;
    const Vec3 drift = velocity - edge * alongRate;
    const double edgeTime = enterOrigin(offset, drift, radius);
    const double place = along + alongRate * edgeTime;
    if (edgeTime < first.time && place >= 0 && place <= 1) {
      first = {edgeTime, cross(cross(edge, offset + drift * edgeTime), edge)};
    }
  }
  return first;
}

}  // namespace

Entry enterBall(const Vec3& start, const Vec3& velocity, double radius, const Body& b) {
  if (!b.isBox()) return enterTriangle(start - b.center, velocity, radius, b);
  const Entry entry = enterBox(b.toLocal(start - b.center), b.toLocal(velocity), radius, b.half);
  return {entry.time, b.toWorld(entry.normal)};
}

}  // namespace raystroke::detail::sweep
