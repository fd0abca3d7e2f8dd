// Two convex polytopes overlap exactly when their shadows overlap on every face normal and on every cross
// product of two edges. Under translation each axis gives an interval of time, and the shapes overlap where
// all the intervals do. See Eberly, "Dynamic Collision Detection using Oriented Bounding Boxes" (1999).

#include <bit>
#include <utility>

#include "math/observe.hpp"
#include "sweep/axis_filter.hpp"

namespace raystroke::detail::sweep {

namespace {

/// The two shadows overlap while the first body's shift along the unit `axis` is between `low` and `high`.
struct Slab {
  Vec3 axis;
  double low, high;
};

bool areAligned(const Body& a, const Body& b) {
  return a.core == Body::Core::Aligned && b.core == Body::Core::Aligned;
}

/// Hands out a pair's slabs one by one, so that a miss can stop early.
class Slabs {
 public:
  Slabs(const Body& a, const Body& b, unsigned axes)
      : a_(a), b_(b), aligned_(areAligned(a, b)), left_(axes & (a.planar ? 0b011011 : allAxes)) {}

  bool next(Slab& slab) {
    if (!aligned_) return nextTilted(slab);
    if ((left_ & 7) == 0) return false;
    const int axis = take();
    slab = {worldAxes[axis], b_.bounds.min[axis] - a_.bounds.max[axis],
            b_.bounds.max[axis] - a_.bounds.min[axis]};
    return true;
  }

 private:
  int take() { return std::countr_zero(std::exchange(left_, left_ & (left_ - 1))); }

  bool nextTilted(Slab& slab) {
    Vec3 axis{};
    while (axis == Vec3{}) {
      if (left_ == 0) return false;
      axis = axisAt(take());
    }
    const double middle = dot(axis, b_.center - a_.center);
    double reach = a_.reachAlong(axis);
    double low = 0;
    double high = 0;
    if (b_.isBox()) {
      reach += b_.reachAlong(axis);
    } else {
      const double first = dot(axis, b_.corners[1]);
      const double second = dot(axis, b_.corners[2]);
      low = min(min(first, second), 0);
      high = max(max(first, second), 0);
    }
    slab = {axis, middle + low - reach, middle + high + reach};
    return true;
  }

  /// The obstacle's faces come first, so that they win ties. Zero where there is no such axis.
  Vec3 axisAt(int index) const {
    const int which = index % 3;
    if (index < 3 && b_.isBox()) return b_.axes[which];
    if (index < 3) return which == 0 ? b_.faceNormal() : Vec3{};
    if (index < 6) return a_.axes[which];
    const Vec3 edgeA = a_.axes[index / 3 - 2];
    const Vec3 edgeB = b_.isBox() ? b_.axes[which] : b_.corners[(which + 1) % 3] - b_.corners[which];
    return normalize(cross(edgeA, edgeB - edgeA * dot(edgeA, edgeB)));
  }

  const Body& a_;
  const Body& b_;
  bool aligned_;
  unsigned left_;
};

}  // namespace

Separation separateByAxes(const Body& a, const Body& b) {
  Separation best{-infinity};
  Slab slab;
  for (Slabs slabs(a, b, allAxes); slabs.next(slab);) {
    // The shorter of the two ways out along this axis. The shortest over all axes is the minimum translation.
    const bool backward = slab.low > -slab.high;
    const Separation way{backward ? slab.low : -slab.high, backward ? -slab.axis : slab.axis};
    if (way.gap > best.gap) best = way;
    RAYSTROKE_OBSERVE("penetration.axis", way.normal, -way.gap, best.normal, -best.gap);
  }
  return best;
}

Entry enterByAxes(const Body& a, const Body& b, const Cast& cast) {
  std::optional<unsigned> axes = allAxes;
#ifndef RAYSTROKE_RECORD  // A lesson shows every axis.
  if (!a.planar && !areAligned(a, b)) axes = cast.axes != 0 ? cast.axes : decidingAxes(a, b, cast);
  if (!axes) return {};
#endif

  Entry latest{0};
  double earliestExit = cast.horizon;
  Slab slab;
  for (Slabs slabs(a, b, *axes); slabs.next(slab);) {
    const double low = slab.low + cast.depth;
    const double high = slab.high - cast.depth;

    // When the two shadows start and stop overlapping. With no speed along the axis: always, or never.
    const double speed = dot(slab.axis, cast.velocity);
    const double always = low <= 0 && high >= 0 ? infinity : -infinity;
    const double enter = speed == 0 ? -always : (speed > 0 ? low : high) / speed;
    const double exit = speed == 0 ? always : (speed > 0 ? high : low) / speed;
    if (enter > latest.time) {
      latest = {enter, speed > 0 ? -slab.axis : slab.axis};
      RAYSTROKE_OBSERVE("branch");
    }
    earliestExit = min(earliestExit, exit);
    RAYSTROKE_OBSERVE("sweep.axis", slab.axis, enter, exit, latest.time, earliestExit);

    if (latest.time > earliestExit || low > high) return {};
  }
  latest.axes = *axes;
  return latest;
}

}  // namespace raystroke::detail::sweep
