// Conservative advancement, after Mirtich (1996): find a plane between the bodies, go forward only as far as
// they provably stay on their sides of it, and repeat. Our bound follows each vertex to second order, so it
// converges fast, and a body that spins on a floor is cleared in one step.

#include "math/observe.hpp"
#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

/// Bounds the acceleration of a turning body's vertices along a normal, once multiplied by |normal x spin|.
double swingOf(const Body& body, const Vec3& spin) {
  return spin == Vec3{} ? 0 : length(spin) * body.reachAbout(normalize(spin));
}

/// The first positive root of room + rate * t - bend * t² / 2.
double timeToFill(double room, double rate, double bend) {
  const double root = std::sqrt(rate * rate + 2 * bend * room);
  return rate < 0 ? 2 * room / (root - rate) : bend > 0 ? (rate + root) / bend : infinity;
}

/// How long, up to `most`, no vertex can cross the plane by cast.depth, if the plane turns by `spin`. Each
/// pair of vertices gives a parabola below its true gap, whose second derivative is `-bend`. The lowest of
/// them is concave, so its root is found by closing in from the right.
double safeStep(const Pose& pose, const Cast& cast, const Vec3& spin, double bend, double most) {
  const Vec3 normal = pose.plane.normal;
  const Vec3 tiltA = cross(normal, cast.spinA - spin);
  const Vec3 tiltB = cross(normal, cast.spinB - spin);
  const double rate = dot(normal, cast.velocity) + dot(cross(spin, normal), pose.a.center - pose.b.center);
  const double nearest = dot(normal, pose.a.support(-normal) - pose.b.support(normal));
  for (double step = most;;) {
    const Vec3 armA = pose.a.support(-normal - tiltA * step);
    const Vec3 armB = pose.b.support(normal + tiltB * step);
    const double room = pose.plane.gap + cast.depth + max(dot(normal, armA - armB) - nearest, 0);
    const double root = timeToFill(room, rate + dot(armA, tiltA) - dot(armB, tiltB), bend);
    if (!(root < step)) return step;
    step = root;
  }
}

/// The bend for a plane that turns with one body, so that only the other and the centres move against it.
double bendAgainst(const Pose& pose, const Cast& cast, bool withA, double most) {
  const Vec3& spin = withA ? cast.spinA : cast.spinB;
  const Vec3& otherSpin = withA ? cast.spinB : cast.spinA;
  const double sway = length(cross(pose.plane.normal, spin));
  const double speed = length(cast.velocity);
  const double apart = length(pose.a.center - pose.b.center) + speed * most;
  const double reach = otherSpin == spin ? 0 : (withA ? pose.b : pose.a).reachAbout({});
  const double otherRate = length(otherSpin);
  return sway * (length(spin) * (apart + reach) + 2 * (speed + otherRate * reach)) +
         otherRate * otherRate * reach;
}

}  // namespace

Pose::Pose(const Body& first, const Body& second, const Cast& cast, double time)
    : a(first.at({cast.velocity, cast.spinA}, time)),
      b(second.at({{}, cast.spinB}, time)),
      plane(separation(a, b)) {}

Entry enterByAdvancing(const Body& a, const Body& b, const Cast& cast) {
  const double swingA = swingOf(a, cast.spinA);
  const double swingB = swingOf(b, cast.spinB);
  // Only bodies that turn while all but touching need more. They are stopped where they are.
  const int maxSteps = cast.turns() ? 20'000 + int(32 * (length(cast.spinA) + length(cast.spinB))) : 100;

  Entry entry{0};
  for (int steps = 0;; ++steps) {
    const Pose pose(a, b, cast, entry.time);
    entry.normal = pose.plane.normal;
    if (pose.plane.gap > cast.noise + max(-2 * cast.depth, 0)) entry.clearTime = entry.time;
    if (pose.plane.gap + cast.depth <= cast.noise || steps == maxSteps) return entry;
    const double most = cast.horizon - entry.time;
    const double bend =
        length(cross(entry.normal, cast.spinA)) * swingA + length(cross(entry.normal, cast.spinB)) * swingB;
    double step = safeStep(pose, cast, {}, bend, most);
    // A turning face soon crosses a plane at rest, however steady the gap. One that turns with it does not.
    for (int body = 0; body < 2 && steps >= 32; ++body) {
      const Vec3& spin = body == 0 ? cast.spinA : cast.spinB;
      if (spin != Vec3{})
        step = max(step, safeStep(pose, cast, spin, bendAgainst(pose, cast, body == 0, most), most));
    }
    RAYSTROKE_OBSERVE("sweep.advance", entry.time, pose.plane.gap, entry.normal, step,
                      pose.a.center + pose.a.support(-entry.normal) - entry.normal * a.radius,
                      pose.b.center + pose.b.support(entry.normal) + entry.normal * b.radius);

    if (step >= most) return {};
    if (entry.time + step == entry.time) return entry;
    entry.time += step;
  }
}

double bracketEntry(const Body& a, const Body& b, const Cast& cast, const Entry& entry) {
  const auto roomAt = [&](double time) { return Pose(a, b, cast, time).plane.gap + cast.depth; };
  double before = entry.clearTime;
  double after = entry.time;
  double roomBefore = roomAt(before);
  if (roomBefore <= cast.noise) {
    // They start in touch, but may part before they meet.
    const double start = before;
    before = (before + after) / 2;
    roomBefore = roomAt(before);
    if (roomBefore <= cast.noise) return start;
  }
  double roomAfter = roomAt(after);
  if (roomAfter >= 0) return after;

  // Secant steps are fast and halving is sure, so take them in turn, aiming at the middle of the tolerance.
  for (int step = 0; step < 120 && roomBefore > cast.noise; ++step) {
    const double share = step % 2 == 0 ? (roomBefore - cast.noise / 2) / (roomBefore - roomAfter) : 0.5;
    const double time = before + (after - before) * share;
    const double room = roomAt(time);
    (room >= 0 ? before : after) = time;
    (room >= 0 ? roomBefore : roomAfter) = room;
    RAYSTROKE_OBSERVE("sweep.bracket", before, after, room);
  }
  return before;
}

}  // namespace raystroke::detail::sweep
