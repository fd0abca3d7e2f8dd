// Most of what a capsule meets, it meets with one of its ends, and an end is a ball. Since the gap between
// two convex bodies is a convex function of time, an end's entry is the capsule's wherever the plane of that
// contact also clears the other end.

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

bool staysOffPlane(const Body& capsule, const Body& triangle, const Cast& cast) {
  Vec3 normal = perpendicular(triangle.corners[1], triangle.corners[2]);
  if (dot(normal, capsule.center - triangle.center) < 0) normal = -normal;
  const double clearance = gapAlong(capsule, triangle, normal) + cast.depth;
  return min(clearance, clearance + dot(normal, cast.velocity) * cast.horizon) > cast.noise;
}

}  // namespace

Entry enterCapsule(const Body& capsule, const Body& b, const Cast& cast) {
  if (!b.isBox() && staysOffPlane(capsule, b, cast)) return {};
  Vec3 arm = capsule.axes[0] * capsule.half.x;
  if (dot(arm, b.center - capsule.center) < 0) arm = -arm;
  for (const Vec3& end : {arm, -arm}) {
    const Entry entry = enterBall(capsule.center + end, cast.velocity, capsule.radius - cast.depth, b);
    if (entry.time == 0) break;
    if (entry.time == infinity) continue;
    const Vec3 normal = normalize(entry.normal);
    if (2 * dot(normal, end) <= cast.noise)
      return entry.time <= cast.horizon ? Entry{entry.time, normal} : Entry{};
  }
  return enterByAdvancing(capsule, b, cast);
}

}  // namespace raystroke::detail::sweep
