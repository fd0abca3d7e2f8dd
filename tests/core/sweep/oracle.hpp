#pragma once

// A static test that shares nothing with the kernel: the best of every plane that the vertices can define.

#include <algorithm>
#include <cmath>
#include <vector>

#include "raystroke/shapes.hpp"

namespace raystroke::test {

/// The points within `radius` of the hull of `points`.
struct Solid {
  std::vector<Vec3> points;
  double radius = 0;

  Solid moved(Vec3 by) const {
    Solid solid = *this;
    for (Vec3& point : solid.points) point = point + by;
    return solid;
  }

  Solid at(const Motion& motion, double time) const {
    Solid solid = *this;
    if (const double angle = length(motion.spin); angle > 0) {
      Vec3 center{};
      for (const Vec3& point : points) center = center + (point - points[0]) / double(points.size());
      for (Vec3& point : solid.points) {
        point = points[0] + (center + rotated(point - points[0] - center, motion.spin / angle, angle * time));
      }
    }
    return solid.moved(motion.translation * time);
  }

  static Vec3 rotated(Vec3 arm, Vec3 axis, double angle) {
    return arm * std::cos(angle) + cross(axis, arm) * std::sin(angle) +
           axis * (dot(axis, arm) * (1 - std::cos(angle)));
  }
};

inline Solid solidOf(const Shape& shape) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) return {{sphere->center}, sphere->radius};
  if (const auto* capsule = std::get_if<Capsule>(&shape))
    return {{capsule->start, capsule->end}, capsule->radius};
  if (const auto* hull = std::get_if<Convex>(&shape)) return {{hull->vertices.begin(), hull->vertices.end()}};
  Solid solid;
  for (int corner = 0; corner < 8; ++corner) {
    const auto pick = [corner](Vec3 low, Vec3 high) {
      return Vec3{(corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                  (corner & 4) != 0 ? high.z : low.z};
    };
    if (const auto* box = std::get_if<Box>(&shape)) {
      solid.points.push_back(pick(box->min, box->max));
      continue;
    }
    const auto& [center, half, rotation] = std::get<OrientedBox>(shape);
    const Vec3 axle{rotation.x, rotation.y, rotation.z};
    const double sine = length(axle);
    const Vec3 arm = pick(-half, half);
    solid.points.push_back(
        center + (sine == 0 ? arm : Solid::rotated(arm, axle / sine, 2 * std::atan2(sine, rotation.w))));
  }
  return solid;
}

inline double gapAlong(const Solid& a, const Solid& b, Vec3 normal) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Vec3& point : a.points) low = std::min(low, dot(point - a.points[0], normal));
  for (const Vec3& point : b.points) high = std::max(high, dot(point - a.points[0], normal));
  return low - high - a.radius - b.radius;
}

/// The distance, or minus the depth of overlap.
inline double signedDistance(const Solid& a, const Solid& b, int dimensions) {
  double best = -HUGE_VAL;
  const auto consider = [&](Vec3 direction) {
    if (dimensions == 2) direction.z = 0;
    if (length(direction) < 1e-100) return;
    const Vec3 normal = direction / length(direction);
    best = std::max({best, gapAlong(a, b, normal), gapAlong(a, b, -normal)});
  };
  const auto wideCross = [](Vec3 u, Vec3 v) {
    const auto minor = [](long double p, long double q, long double r, long double s) {
      return double(p * q - r * s);
    };
    return Vec3{minor(u.y, v.z, u.z, v.y), minor(u.z, v.x, u.x, v.z), minor(u.x, v.y, u.y, v.x)};
  };

  std::vector<Vec3> edges{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (const auto& [own, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    for (std::size_t first = 0; first < own->points.size(); ++first) {
      for (const Vec3& point : other->points) consider(point - own->points[first]);
      for (std::size_t second = 0; second < first; ++second) {
        const Vec3 edge = own->points[second] - own->points[first];
        for (const Vec3& point : other->points)
          consider(cross(edge, wideCross(edge, point - own->points[first])));
        if (std::find(edges.begin(), edges.end(), edge) == edges.end()) edges.push_back(edge);
      }
    }
  }
  for (std::size_t first = 0; first < edges.size(); ++first) {
    for (std::size_t second = 0; second < (dimensions == 2 ? 3 : first); ++second) {
      consider(wideCross(edges[first], edges[second]));
    }
  }
  return best;
}

}  // namespace raystroke::test
