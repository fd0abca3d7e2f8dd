// The distance between convex cores, after Gilbert, Johnson and Keerthi (1988). Where they compare distances
// we test signs, and take normals from the simplex's edges, so that the normal is still accurate at a touch.

#include <utility>

#include "sweep/minkowski.hpp"

namespace raystroke::detail::sweep {

namespace {

/// Up to three vertices, the newest first, and the direction from the origin to their nearest point. A
/// triangle winds counter-clockwise about that direction.
struct Simplex {
  Vec3 points[3];
  int count;
  Vec3 normal;

  double distance() const { return dot(normal, points[0]); }
};

// In each of these `a` is the newest vertex, so the nearest feature includes it.

Simplex nearestOfEdge(const Vec3& a, const Vec3& b) {
  if (dot(b - a, a) >= 0) return {{a}, 1, normalize(a)};
  return {{a, b}, 2, perpendicular(b - a, cross(a, b - a))};
}

Simplex nearer(const Simplex& first, const Simplex& second) {
  if (first.count != second.count) return first.count > second.count ? first : second;
  return first.distance() <= second.distance() ? first : second;
}

Simplex nearestOfTriangle(const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 normal = perpendicular(b - a, c - a);
  const bool pastB = dot(cross(b - a, normal), a) <= 0;
  const bool pastC = dot(cross(normal, c - a), a) <= 0;
  if (pastB && pastC) return nearer(nearestOfEdge(a, b), nearestOfEdge(a, c));
  if (pastB || pastC) return nearestOfEdge(a, pastB ? b : c);
  return dot(normal, a) >= 0 ? Simplex{{a, b, c}, 3, normal} : Simplex{{a, c, b}, 3, -normal};
}

/// Has no vertices where the tetrahedron holds the origin.
Simplex nearestOfTetrahedron(const Vec3& a, const Vec3 (&base)[3]) {
  Simplex nearest{};
  for (int index = 0; index < 3; ++index) {
    const Vec3& b = base[index];
    const Vec3& c = base[(index + 1) % 3];
    if (dot(perpendicular(b - a, c - a), a) > 0) nearest = nearer(nearest, nearestOfTriangle(a, b, c));
  }
  return nearest;
}

Simplex extended(const Simplex& simplex, const Vec3& vertex) {
  if (simplex.count == 1) return nearestOfEdge(vertex, simplex.points[0]);
  if (simplex.count == 2) return nearestOfTriangle(vertex, simplex.points[0], simplex.points[1]);
  return nearestOfTetrahedron(vertex, simplex.points);
}

Separation separateCores(MinkowskiDifference& difference, const Vec3& guess) {
  const Vec3 first = difference.lowest(guess);
  Simplex simplex{{first}, 1, normalize(first)};
  for (int step = 0; step < 64 && simplex.distance() > difference.noise(); ++step) {
    const Vec3 vertex = difference.lowest(simplex.normal);
    const double gap = dot(simplex.normal, vertex);
    if (simplex.distance() - gap <= difference.noise()) return {gap, simplex.normal};
    simplex = extended(simplex, vertex);
  }
  expandToNearestFace(difference);
  return difference.best();
}

}  // namespace

Vec3 MinkowskiDifference::lowest(const Vec3& normal) {
  const Vec3 fromA = a_.support(-normal);
  const Vec3 fromB = b_.support(normal);
  const Vec3 vertex = offset_ + fromA - fromB;
  size_ = max(size_, norm1(offset_) + norm1(fromA) + norm1(fromB));
  const double gap = dot(normal, vertex);
  if (gap > best_.gap) best_ = {gap, normal};
  return vertex;
}

Separation separateBySupport(const Body& a, const Body& b) {
  MinkowskiDifference difference(a, b);
  const Separation cores =
      separateCores(difference, a.center == b.center ? worldAxes[0] : normalize(a.center - b.center));
  return {cores.gap - a.radius - b.radius, cores.normal};
}

}  // namespace raystroke::detail::sweep
