// Most of what a capsule meets, it meets with one of its ends, and an end is a ball. Since the gap between
// two convex bodies is a convex function of time, an end's entry is the capsule's wherever the plane of that
// contact also clears the other end.

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

bool staysOffPlane(const Body& capsule, const Body& triangle, const Cast& cast) {
  const Vec3 normal = triangle.faceNormal();
  const double height = dot(normal, capsule.center - triangle.center);
  const double clearance = std::abs(height) - std::abs(dot(normal, capsule.axes[0])) * capsule.half.x -
                           capsule.radius + cast.depth - cast.noise;
  const double rise = std::copysign(cast.horizon, height) * dot(normal, cast.velocity);
  return int(clearance > 0) & int(clearance + rise > 0);
}

/// How far `b` stays beyond one end of the capsule's core throughout the cast. Unless this is negative,
/// nothing but the ball at that end can reach it.
double leadOverEnd(const Body& capsule, const Vec3& outward, const Body& b, const Cast& cast) {
  const double nearest = dot(b.center - capsule.center, outward) - b.reachAlong(-outward);
  return nearest - capsule.half.x - max(dot(cast.velocity, outward) * cast.horizon, 0);
}

}  // namespace

Entry enterCapsule(const Body& capsule, const Body& b, const Cast& cast) {
  if (!b.isBox() && staysOffPlane(capsule, b, cast)) return {};
  const Vec3& axis = capsule.axes[0];
  const Vec3 toward = dot(axis, b.center - capsule.center) < 0 ? -axis : axis;
  for (const Vec3& outward : {toward, -toward}) {
    const double lead = leadOverEnd(capsule, outward, b, cast);
    if (lead > capsule.radius - cast.depth + cast.noise) return {};
    const Vec3 end = outward * capsule.half.x;
    const Entry entry = enterBall(capsule.center + end, cast.velocity, capsule.radius - cast.depth, b);
    if (lead >= 0) return entry.time <= cast.horizon ? Entry{entry.time, normalize(entry.normal)} : Entry{};
    if (entry.time == 0) break;
    if (entry.time == infinity) continue;
    const Vec3 normal = normalize(entry.normal);
    if (2 * dot(normal, end) <= cast.noise)
      return entry.time <= cast.horizon ? Entry{entry.time, normal} : Entry{};
  }
  return enterByAdvancing(capsule, b, cast);
}

}  // namespace raystroke::detail::sweep
