#include "sweep/shapes.hpp"

#include "math/checks.hpp"
#include "math/trig.hpp"

namespace raystroke {

Quaternion Quaternion::aboutZ(double angle) {
  const Vec2 half = math::unitVector(angle / 2);
  return {0, 0, half.y, half.x};
}

namespace detail::sweep {

namespace {

constexpr const char* outOfRangeProblem = "has a number that is not finite or is beyond 1e30";

/// Reads a shape's vectors, and remembers whether all were in range.
struct Reader {
  bool planar;
  bool valid = true;

  Vec3 operator()(const Vec3& value) {
    valid = valid && math::inRange(value);
    return {value.x, value.y, planar ? 0 : value.z};
  }
};

/// Spans the hull with ever shorter directions, each perpendicular to those before, and measures along the
/// last.
double hullThickness(const Body& hull) {
  Vec3 spanned[3]{};
  double width = 0;
  for (int found = 0; found < (hull.planar ? 2 : 3); ++found) {
    width = 0;
    Vec3 longest{};
    for (const Vec3& point : hull.points) {
      Vec3 rest = point - hull.points[0];
      if (hull.planar) rest.z = 0;
      for (const Vec3& direction : spanned) rest = rest - direction * dot(rest, direction);
      if (length(rest) > width) {
        width = length(rest);
        longest = rest;
      }
    }
    spanned[found] = normalize(longest);
  }
  return width;
}

Failure makeHull(std::span<const Vec3> points, Reader& read, const Names& names, Body& body) {
  if (points.empty()) return invalidInput(names.vertices, "is empty");
  if (points.size() > limits::points) return limitExceeded(names.vertices, "has too many points");
  const Vec3 first = read(points[0]);
  Vec3 sum{};
  for (const Vec3& point : points) sum = sum + (read(point) - first);
  body.setBall(first + sum / double(points.size()), 0, read.planar);
  body.core = Body::Core::Hull;
  body.points = points;
  body.mean = body.center;
  if (read.planar) body.axes[2] = {};
  fitBounds(body);
  body.thickness = hullThickness(body);
  return std::nullopt;
}

Failure makeOriented(const OrientedBox& box, Reader& read, const Names& names, Body& body) {
  const Vec3 center = read(box.center);
  const Vec3 half = read(box.halfExtents);
  if (maxComponent(-half) > 0) return invalidInput(names.halfExtents, "is negative");

  const auto& [x, y, z, w] = box.rotation;
  read.valid = read.valid && math::inRange(Vec3{x, y, z}) && math::inRange(w);
  Vec3 rotationAxis = read.planar ? Vec3{0, 0, z} : Vec3{x, y, z};
  const double size = norm1(rotationAxis) + std::abs(w);
  if (size == 0) return invalidInput(names.rotation, "is a zero quaternion");
  body.setAligned({center - half, center + half}, read.planar);
  if (rotationAxis == Vec3{}) return std::nullopt;

  rotationAxis = rotationAxis / size;
  const double cosine = w / size;
  const double factor = 2 / (dot(rotationAxis, rotationAxis) + cosine * cosine);
  const auto [i, j, k] = rotationAxis;
  body.axes[0] = worldAxes[0] + Vec3{-(j * j + k * k), i * j + k * cosine, i * k - j * cosine} * factor;
  body.axes[1] = worldAxes[1] + Vec3{i * j - k * cosine, -(k * k + i * i), j * k + i * cosine} * factor;
  body.axes[2] = worldAxes[2] + Vec3{i * k + j * cosine, j * k - i * cosine, -(i * i + j * j)} * factor;
  body.core = Body::Core::Box;
  body.center = center;
  body.half = half;
  fitBounds(body);
  return std::nullopt;
}

Failure makeRound(const Capsule& capsule, Reader& read, const Names& names, Body& body) {
  if (capsule.radius < 0) return invalidInput(names.radius, "is negative");
  read.valid = read.valid && math::inRange(capsule.radius);
  const Vec3 start = read(capsule.start);
  const Vec3 arm = (read(capsule.end) - start) * 0.5;
  body.setBall(start + arm, capsule.radius, read.planar);
  if (arm == Vec3{} || !read.valid) return std::nullopt;

  body.axes[0] = normalize(arm);
  body.axes[1] = anyPerpendicular(body.axes[0]);
  body.axes[2] = cross(body.axes[0], body.axes[1]);
  body.half.x = dot(arm, body.axes[0]);
  fitBounds(body);
  return std::nullopt;
}

Failure makeAny(const Shape& shape, Reader& read, const Names& names, Body& body) {
  if (const auto* box = std::get_if<Box>(&shape)) {
    body.setAligned({read(box->min), read(box->max)}, read.planar);
    if (maxComponent(-body.half) > 0) return invalidInput(names.min, "is above max: the extent is negative");
    return std::nullopt;
  }
  if (const auto* box = std::get_if<OrientedBox>(&shape)) return makeOriented(*box, read, names, body);
  if (const auto* capsule = std::get_if<Capsule>(&shape)) return makeRound(*capsule, read, names, body);
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    return makeRound({sphere->center, sphere->center, sphere->radius}, read, names, body);
  }
  return makeHull(std::get_if<Convex>(&shape)->vertices, read, names, body);
}

}  // namespace

void fitBounds(Body& body) {
  if (body.isBox()) {
    const auto arm = [&](int axis) {
      const Vec3 side = body.axes[axis] * body.half[axis];
      return Vec3{std::abs(side.x), std::abs(side.y), std::abs(side.z)};
    };
    const Vec3 reach = arm(0) + arm(1) + arm(2);
    const Vec3 rounding{body.radius, body.radius, body.planar ? 0 : body.radius};
    body.bounds = {body.center - reach - rounding, body.center + reach + rounding};
    return;
  }
  for (int axis = 0; axis < (body.planar ? 2 : 3); ++axis) {
    body.bounds.min[axis] = body.center[axis] + body.support(-worldAxes[axis])[axis] - body.radius;
    body.bounds.max[axis] = body.center[axis] + body.support(worldAxes[axis])[axis] + body.radius;
  }
}

Failure makeBody(const Shape& shape, bool planar, const Names& names, Body& body) {
  Reader read{planar};
  if (const Failure failure = makeAny(shape, read, names, body)) return failure;
  if (!read.valid) return invalidInput(names.shape, outOfRangeProblem);
  if (body.isBox()) {
    body.thickness = 2 * (body.radius + min(min(body.half.x, body.half.y), planar ? infinity : body.half.z));
  }
  return std::nullopt;
}

Failure prepareMotion(Motion& motion, const Body& body, const char* name) {
  Reader read{body.planar};
  motion.translation = read(motion.translation);
  if (!read.valid || !math::inRange(motion.spin)) return invalidInput(name, outOfRangeProblem);
  if (body.planar) motion.spin = {0, 0, motion.spin.z};
  if (body.isBall()) motion.spin = {};
  if (length(motion.spin) > Motion::maxSpin) return limitExceeded(name, "has a spin of over 10000 radians");
  return std::nullopt;
}

}  // namespace detail::sweep

}  // namespace raystroke
