// A World is not convex, so the shortest way out of one primitive may lead into the next: out of one floor
// tile, say, and sideways into its neighbour. Only a move that ends clear of them all counts.

#include "sweep/depenetration.hpp"

namespace raystroke::detail::sweep {

namespace {

/// How far a body must go along `direction` to be free, and the normal of the last thing that it leaves.
/// Gives up past `most`.
Separation exitAlong(const Body& start, const Primitives& world, const Tolerance& tolerance,
                     const Vec3& direction, double most) {
  Separation exit{0, direction};
  for (bool inside = true; inside && exit.gap < most;) {
    inside = false;
    const double from = exit.gap;
    const Body mover = start.moved(direction * from);
    world.visit({mover, tolerance.touch}, [&](const Body& obstacle, std::int32_t) {
      if (firstEntry(mover, obstacle, {.depth = tolerance.rest + tolerance.skin, .noise = tolerance.noise})
              .time > 0) {
        return 0.0;
      }
      // Cast backward from a position that is certainly clear of this obstacle.
      const double clear = tolerance.touch - gapAlong(mover, obstacle, direction);
      const Entry entry = firstEntry(
          mover.moved(direction * clear), obstacle,
          {.velocity = -direction, .depth = tolerance.rest, .horizon = clear, .noise = tolerance.noise});
      const double distance =
          from + max(entry.time < clear ? clear - entry.time : clear, tolerance.noise + from * 0x1p-50);
      if (distance > exit.gap) {
        exit = {distance, entry.normal};
        inside = true;
      }
      return exit.gap < most ? 0 : Visitor::stop;
    });
  }
  return exit;
}

}  // namespace

Deepest deepestOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance) {
  Deepest deepest;
  world.visit({mover, tolerance.touch}, [&](const Body& obstacle, std::int32_t index) {
    const Separation plane = separation(mover, obstacle);
    if (plane.gap < deepest.plane.gap) deepest = {plane, index};
    return 0.0;
  });
  return deepest;
}

Vec3 pushOut(const Body& mover, const Primitives& world, const Tolerance& tolerance) {
  Vec3 shift{};
  Vec3 best{};
  double least = infinity;
  for (int push = 0; push < 8; ++push) {
    const Separation plane = deepestOverlap(mover.moved(shift), world, tolerance).plane;
    const double excess = -plane.gap - tolerance.rest;
    if (excess < least) {
      least = excess;
      best = shift;
    }
    if (excess <= tolerance.noise) break;
    shift = shift + plane.normal * excess;
  }
  return best;
}

Separation depenetration(const Body& mover, const Primitives& world, const Tolerance& tolerance) {
  constexpr int most = 12;
  Vec3 directions[most] = {normalize(pushOut(mover, world, tolerance)),
                           deepestOverlap(mover, world, tolerance).plane.normal};
  int count = 2;
  for (int axis = mover.planar ? 1 : 2; axis >= 0; --axis) {
    directions[count++] = worldAxes[axis];
    directions[count++] = -worldAxes[axis];
  }

  Separation best{-infinity};
  for (int index = 0; index < count; ++index) {
    const Vec3 direction = directions[index];
    if (direction == Vec3{} || (world.solidBelow() && direction.z < 0)) continue;
    const double toBeat = -best.gap - tolerance.skin;
    const Separation exit = exitAlong(mover, world, tolerance, direction, toBeat);
    if (exit.gap >= toBeat) continue;
    best = {-exit.gap, direction};
    if (count < most && exit.normal != direction) directions[count++] = exit.normal;
  }
  return best;
}

}  // namespace raystroke::detail::sweep
