// Finds the first time at which the mover would be tolerance.skin deep inside an obstacle. Resting contacts
// and internal edges never get that deep, so they cannot give a false normal. The reported time is the
// earlier one at which that same obstacle is first touched.

#include "sweep/contact.hpp"

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

/// A little past the end, so that a motion which ends in a touch is a hit.
constexpr double horizon = 1 + 0x1p-10;

class EntrySearch {
 public:
  EntrySearch(const Body& mover, const Cast& cast, Contact& contact)
      : mover_(mover), cast_(cast), contact_(contact) {}

  double test(const Body& obstacle, std::int32_t index) {
    if (isBehindFirst(obstacle)) return cast_.horizon;
    const Entry entry = firstEntry(mover_, obstacle, cast_);
    if (entry.time == 0) return testAtStart(obstacle, index);
    if (entry.time <= cast_.horizon && !losesToFirst(obstacle, entry)) {
      first = entry;
      keep(obstacle, index);
      const double closing = -dot(entry.normal, cast_.velocity);
      tie_ = closing > 0 ? 2 * cast_.noise / closing : 0;
      cast_.horizon = min(cast_.horizon, entry.time + tie_);
      hasPlane_ =
          obstacle.core == Body::Core::Triangle && tie_ > 0 && entry.time > 2 * tie_ && !cast_.turns();
      if (hasPlane_) lowest_ = cast_.velocity * entry.time + mover_.support(-entry.normal);
    }
    return cast_.horizon;
  }

  Entry first;
  /// The greatest depth at the start, where any is as deep as the cast looks for.
  double startDepth = -infinity;

 private:
  double testAtStart(const Body& obstacle, std::int32_t index) {
    const Separation plane = separation(mover_, obstacle);
    if (-plane.gap > startDepth) {
      startDepth = -plane.gap;
      first = {0, plane.normal};
      keep(obstacle, index);
    }
    cast_.horizon = 0;
    hasPlane_ = false;
    return startDepth > contact_.tolerance.touch ? Visitor::stop : 0;
  }

  /// The mover comes to the plane of its first contact from the front, so nothing behind that plane is met
  /// sooner. This spares the test of most triangles round the one that is hit.
  bool isBehindFirst(const Body& obstacle) const {
    if (!hasPlane_ || obstacle.core != Body::Core::Triangle) return false;
    const Vec3& normal = first.normal;
    const double slack = cast_.depth + 2 * cast_.noise;
    const double room = dot(normal, mover_.center - obstacle.center + lowest_) - mover_.radius + slack;
    return int(room >= 0) & int(room >= dot(normal, obstacle.corners[1])) &
           int(room >= dot(normal, obstacle.corners[2]));
  }

  /// Exactly on a seam, a tile's side can be hit at the same time as its top. Of two obstacles that tie, the
  /// first wins only if its normal also separates the mover from the second.
  bool losesToFirst(const Body& obstacle, const Entry& entry) const {
    if (entry.time < first.time - tie_) return false;
    const Body arrived = mover_.at({cast_.velocity, cast_.spinA}, first.time);
    return gapAlong(arrived, obstacle, first.normal) >= -cast_.depth - 2 * cast_.noise;
  }

  void keep(const Body& obstacle, std::int32_t index) {
    contact_.obstacle = obstacle;
    contact_.index = index;
  }

  const Body& mover_;
  Cast cast_;
  Contact& contact_;
  double tie_ = 0;
  bool hasPlane_ = false;
  /// The vertex of the mover's core that is nearest to that plane at the contact, from its centre at the
  /// start.
  Vec3 lowest_{};
};

/// Finds the deep entry, and leaves its obstacle in `contact`. Where the mover already rests that deep or
/// only grazes, it looks again, deeper.
Entry findEntry(const Body& mover, const Obstacles& obstacles, Cast cast, Grazing grazing, Contact& contact) {
  const Tolerance& tolerance = contact.tolerance;
  for (int pass = 0;; ++pass) {
    EntrySearch search(mover, cast, contact);
    const auto test = [&](const Body& obstacle, std::int32_t index) { return search.test(obstacle, index); };
    if (cast.spinA == Vec3{}) {
      obstacles.visit({mover, tolerance.touch, cast.velocity, horizon}, test);
    } else {
      Body ball;
      ball.setBall(mover.center, mover.radiusAbout({}) + mover.radius, mover.planar);
      obstacles.visit({ball, tolerance.touch, cast.velocity, horizon}, test);
    }
    contact.overlap = search.startDepth > tolerance.touch;
    const Entry& first = search.first;
    if (contact.overlap || first.time > horizon || pass == 4) return first;

    const bool grazes = grazing == Grazing::Ignored && cast.depth < tolerance.rounding &&
                        tolerance.rest == 0 && !cast.turns() &&
                        -dot(first.normal, cast.velocity) < 0x1p-10 * length(cast.velocity);
    if (first.time > 0 && !grazes) return first;
    cast.depth =
        max(cast.depth, first.time > 0 ? tolerance.rounding : search.startDepth) + 2 * tolerance.noise;
  }
}

}  // namespace

void findContact(const Body& mover, const Motion& motion, const Obstacles& obstacles,
                 const Motion& obstacleMotion, Grazing grazing, Contact& contact) {
  Cast cast{motion.translation - obstacleMotion.translation, motion.spin, obstacleMotion.spin};
  Extent extent = obstacles.extent;
  extent.aligned = extent.aligned && !cast.turns();
  contact.tolerance = toleranceOf(mover, extent);
  const Tolerance& tolerance = contact.tolerance;
  cast.depth = tolerance.rest + tolerance.skin;
  cast.horizon = horizon;
  cast.noise = tolerance.noise;
  const Entry deep = findEntry(mover, obstacles, cast, grazing, contact);
  contact.normal = deep.normal;
  contact.time = deep.time;
  if (deep.time == 0 || deep.time > horizon) return;

  // After a long approach, this query's error exceeds the next query's tolerance, so stop short by that
  // error.
  const double arrivalNoise =
      toleranceOf(mover, extent, motion.translation * deep.time, obstacleMotion.translation * deep.time)
          .noise;
  cast.depth = tolerance.rest - (tolerance.noise > 32 * arrivalNoise ? tolerance.noise : 0);
  cast.horizon = deep.time;
  if (tolerance.rest == 0) cast.axes = deep.axes;
  if (cast.turns()) {
    contact.time = bracketEntry(mover, contact.obstacle, cast, deep);
    // Prefer the normal at the time of the touch. Keep the deep one where the two differ, as on a seam,
    // unless the bodies have turned so far in between that it no longer separates them.
    const Pose pose(mover, contact.obstacle, cast, contact.time);
    contact.lateNormal =
        dot(pose.plane.normal, deep.normal) <= 1 - 0x1p-20 &&
        (contact.time == 0 || gapAlong(pose.a, pose.b, deep.normal) > -0x1p20 * tolerance.touch);
    if (!contact.lateNormal) contact.normal = pose.plane.normal;
    return;
  }
  const double time = min(firstEntry(mover, contact.obstacle, cast).time, deep.time);
  const double speed = length(cast.velocity);
  if (time * speed <= tolerance.skin) {
    contact.time = 0;
  } else if (time > 1 && (time - 1) * speed <= tolerance.noise) {
    contact.time = 1;
  } else {
    contact.time = time;
  }
}

}  // namespace raystroke::detail::sweep
