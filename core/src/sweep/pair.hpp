#pragma once

// The narrow phase: the separation of two bodies, and the time at which one first gets a given depth inside
// the other.

#include "sweep/body.hpp"

namespace raystroke::detail::sweep {

/// A plane between two bodies. The normal points toward the first; the gap is negative in overlap.
struct Separation {
  double gap;
  Vec3 normal;
};

/// How the first body moves as seen from the second's centre, and what counts as meeting.
struct Cast {
  Vec3 velocity{}, spinA{}, spinB{};
  /// The depth of overlap to look for. A negative one is a gap.
  double depth = 0;
  /// The latest time of interest.
  double horizon = 0;
  /// Iteration stops this far short.
  double noise = 0;
  /// Entry::axes of a cast of the same bodies that looked no less far and deep, or 0.
  unsigned axes = 0;

  bool turns() const { return spinA != Vec3{} || spinB != Vec3{}; }
};

struct Entry {
  /// Infinity for never. At 0 the bodies start that deep already, and there is no normal.
  double time = infinity;
  Vec3 normal{};
  /// For turning bodies, the latest time before at which they were seen to be clear of each other, or 0.
  double clearTime = 0;
  /// A bit for each separating axis that had to be tested, or 0.
  unsigned axes = 0;
};

/// Two bodies at one time of a cast.
struct Pose {
  Body a, b;
  Separation plane;

  Pose(const Body& first, const Body& second, const Cast& cast, double time);
};

/// In overlap, the minimum translation. Apart, the distance, or for two boxes a bound below it that is zero
/// only when they touch.
Separation separation(const Body& a, const Body& b);
Entry firstEntry(const Body& a, const Body& b, const Cast& cast);

// The methods that those two choose from.

/// `a` is a box and `b` a box or a triangle, with no radius.
Separation separateByAxes(const Body& a, const Body& b);
Entry enterByAxes(const Body& a, const Body& b, const Cast& cast);
/// When a point that starts at `start` comes within `radius` of the core of `b`, a box or a triangle.
Entry enterBall(const Vec3& start, const Vec3& velocity, double radius, const Body& b);
/// `b` is a box or a triangle, with no radius.
Entry enterCapsule(const Body& capsule, const Body& b, const Cast& cast);
Separation separateBySupport(const Body& a, const Body& b);
Entry enterByAdvancing(const Body& a, const Body& b, const Cast& cast);
/// The time within [entry.clearTime, entry.time] at which turning bodies are just short of cast.depth.
double bracketEntry(const Body& a, const Body& b, const Cast& cast, const Entry& entry);

}  // namespace raystroke::detail::sweep
