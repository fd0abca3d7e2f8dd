// Conservative advancement, after Mirtich (1996): find a plane between the bodies, go forward only as far as
// they provably stay on their sides of it, and repeat. Our bound follows each vertex to second order, so it
// converges fast, and a body that spins on a floor is cleared in one step.

#include "math/observe.hpp"
#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

/// Bounds the acceleration of a turning body's vertices along a normal, once multiplied by |normal x spin|.
double centripetalBound(const Body& body, const Vec3& spin) {
  return spin == Vec3{} ? 0 : length(spin) * body.radiusAbout(normalize(spin));
}

/// The first positive root of clearance + rate * t - curvature * t² / 2.
double firstRoot(double clearance, double rate, double curvature) {
  const double root = std::sqrt(rate * rate + 2 * curvature * clearance);
  if (rate < 0) return 2 * clearance / (root - rate);
  return curvature > 0 ? (rate + root) / curvature : infinity;
}

/// How long, up to `maxStep`, no vertex can cross the plane by cast.depth, if the plane turns by `spin`. Each
/// pair of vertices gives a parabola below its true gap, whose second derivative is `-curvature`. The lowest
/// of them is concave, so its root is found by closing in from the right.
double safeStep(const Pose& pose, const Cast& cast, const Vec3& spin, double curvature, double maxStep) {
  const Vec3 normal = pose.plane.normal;
  const Vec3 tiltA = cross(normal, cast.spinA - spin);
  const Vec3 tiltB = cross(normal, cast.spinB - spin);
  const double rate = dot(normal, cast.velocity) + dot(cross(spin, normal), pose.a.center - pose.b.center);
  const double nearest = dot(normal, pose.a.support(-normal) - pose.b.support(normal));
  for (double step = maxStep;;) {
    const Vec3 armA = pose.a.support(-normal - tiltA * step);
    const Vec3 armB = pose.b.support(normal + tiltB * step);
    const double clearance = pose.plane.gap + cast.depth + max(dot(normal, armA - armB) - nearest, 0);
    const double root = firstRoot(clearance, rate + dot(armA, tiltA) - dot(armB, tiltB), curvature);
    if (!(root < step)) return step;
    step = root;
  }
}

/// The curvature for a plane that turns with one body, so that only the other and the centres move against
/// it.
double curvatureWith(const Pose& pose, const Cast& cast, bool withA, double maxStep) {
  const Vec3& spin = withA ? cast.spinA : cast.spinB;
  const Vec3& otherSpin = withA ? cast.spinB : cast.spinA;
  const double normalSpeed = length(cross(pose.plane.normal, spin));
  const double speed = length(cast.velocity);
  const double apart = length(pose.a.center - pose.b.center) + speed * maxStep;
  const double reach = otherSpin == spin ? 0 : (withA ? pose.b : pose.a).radiusAbout({});
  const double otherRate = length(otherSpin);
  return normalSpeed * (length(spin) * (apart + reach) + 2 * (speed + otherRate * reach)) +
         otherRate * otherRate * reach;
}

}  // namespace

Pose::Pose(const Body& first, const Body& second, const Cast& cast, double time)
    : a(first.at({cast.velocity, cast.spinA}, time)),
      b(second.at({{}, cast.spinB}, time)),
      plane(separation(a, b)) {}

Entry enterByAdvancing(const Body& a, const Body& b, const Cast& cast) {
  const double centripetalA = centripetalBound(a, cast.spinA);
  const double centripetalB = centripetalBound(b, cast.spinB);
  // Only bodies that keep turning while nearly touching reach this limit. They stop where they are.
  const int maxSteps = cast.turns() ? 20'000 + int(32 * (length(cast.spinA) + length(cast.spinB))) : 100;

  Entry entry{0};
  for (int steps = 0;; ++steps) {
    const Pose pose(a, b, cast, entry.time);
    entry.normal = pose.plane.normal;
    if (pose.plane.gap > cast.noise + max(-2 * cast.depth, 0)) entry.clearTime = entry.time;
    if (pose.plane.gap + cast.depth <= cast.noise || steps == maxSteps) return entry;
    const double maxStep = cast.horizon - entry.time;
    const double curvature = length(cross(entry.normal, cast.spinA)) * centripetalA +
                             length(cross(entry.normal, cast.spinB)) * centripetalB;
    double step = safeStep(pose, cast, {}, curvature, maxStep);
    // A turning face soon crosses a fixed plane even if the gap is steady, so also try planes that turn with
    // it.
    for (int body = 0; body < 2 && steps >= 32; ++body) {
      const Vec3& spin = body == 0 ? cast.spinA : cast.spinB;
      if (spin != Vec3{})
        step = max(step, safeStep(pose, cast, spin, curvatureWith(pose, cast, body == 0, maxStep), maxStep));
    }
    RAYSTROKE_OBSERVE("sweep.advance", entry.time, pose.plane.gap, entry.normal, step,
                      pose.a.center + pose.a.support(-entry.normal) - entry.normal * a.radius,
                      pose.b.center + pose.b.support(entry.normal) + entry.normal * b.radius);

    if (step >= maxStep) return {};
    if (entry.time + step == entry.time) return entry;
    entry.time += step;
  }
}

double bracketEntry(const Body& a, const Body& b, const Cast& cast, const Entry& entry) {
  const auto clearanceAt = [&](double time) { return Pose(a, b, cast, time).plane.gap + cast.depth; };
  double before = entry.clearTime;
  double after = entry.time;
  double clearanceBefore = clearanceAt(before);
  if (clearanceBefore <= cast.noise) {
    // They start in touch, but may part before they meet.
    const double start = before;
    before = (before + after) / 2;
    clearanceBefore = clearanceAt(before);
    if (clearanceBefore <= cast.noise) return start;
  }
  double clearanceAfter = clearanceAt(after);
  if (clearanceAfter >= 0) return after;

  // Secant steps are fast and halving is sure, so take them in turn, aiming at the middle of the tolerance.
  for (int step = 0; step < 120 && clearanceBefore > cast.noise; ++step) {
    const double share =
        step % 2 == 0 ? (clearanceBefore - cast.noise / 2) / (clearanceBefore - clearanceAfter) : 0.5;
    const double time = before + (after - before) * share;
    const double clearance = clearanceAt(time);
    if (clearance >= 0) {
      before = time;
      clearanceBefore = clearance;
    } else {
      after = time;
      clearanceAfter = clearance;
    }
    RAYSTROKE_OBSERVE("sweep.bracket", before, after, clearance);
  }
  return before;
}

}  // namespace raystroke::detail::sweep
