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
    const Body before = start.moved(direction * exit.gap);
    Body mover = before;
    world.visit({before, tolerance.touch}, [&](const Body& obstacle, std::int32_t) {
      const double from = exit.gap;
      // How far on the body is certainly clear of this obstacle.
      const double clear = tolerance.touch - gapAlong(mover, obstacle, direction);
      if (clear <= 0) return 0.0;
      if (firstEntry(mover, obstacle, {.depth = tolerance.rest + tolerance.skin, .noise = tolerance.noise})
              .time > 0) {
        return 0.0;
      }
      const Entry entry = firstEntry(
          mover.moved(direction * clear), obstacle,
          {.velocity = -direction, .depth = tolerance.rest, .horizon = clear, .noise = tolerance.noise});
      const double distance =
          from + max(entry.time < clear ? clear - entry.time : clear, tolerance.noise + from * 0x1p-50);
      exit = {distance, entry.normal};
      mover = start.moved(direction * distance);
      inside = true;
      // After a long stride, most of what was round the body is behind it.
      return exit.gap < most && distance - from < start.thickness / 8 ? 0 : Visitor::stop;
    });
  }
  return exit;
}

double widthAlong(const Body& body, const Vec3& direction) {
  return dot(body.support(direction) - body.support(-direction), direction) + 2 * body.radius;
}

/// A bound below the gap that costs far less than the gap itself.
double leastGap(const Body& mover, const Body& obstacle) {
  if (obstacle.core != Body::Core::Triangle) return -infinity;
  const Vec3 normal = obstacle.faceNormal();
  if (normal == Vec3{}) return -infinity;
  const double height = dot(normal, mover.center - obstacle.center);
  return std::abs(height) - mover.reachAlong(normal * std::copysign(1.0, -height)) - mover.radius;
}

}  // namespace

Deepest deepestOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance) {
  Deepest deepest;
  const bool isRound = mover.radius > tolerance.touch;
  const Cast atRest{.depth = tolerance.noise, .noise = tolerance.noise};
  world.visit({mover, tolerance.touch}, [&](const Body& obstacle, std::int32_t index) {
    if (leastGap(mover, obstacle) >= min(deepest.plane.gap, -tolerance.noise)) return 0.0;
    // Whether a round body is inside at all mostly has a closed form, and how deep has none.
    if (isRound && firstEntry(mover, obstacle, atRest).time > 0) return 0.0;
    const Separation plane = separation(mover, obstacle);
    if (plane.gap < deepest.plane.gap) deepest = {plane, index, obstacle.object};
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

Escape findEscape(const Body& mover, const Primitives& world, const Tolerance& tolerance,
                  const Separation& deepest) {
  constexpr int most = 14;
  Vec3 directions[most] = {deepest.normal};
  int count = 1;
  // Leaving one overlap leads into the next. In a corner the way out is the sum of those pushes, and in a
  // wedge it lies between the first two.
  Vec3 pushes = deepest.normal * -deepest.gap;
  for (int push = 1; push < 4; ++push) {
    const Separation next = deepestOverlap(mover.moved(pushes), world, tolerance).plane;
    if (-next.gap <= tolerance.touch) break;
    pushes = pushes + next.normal * -next.gap;
    directions[0] = normalize(pushes);
    if (push > 1) continue;
    directions[count++] = deepest.normal;
    directions[count++] = normalize(deepest.normal + next.normal);
  }
  for (int axis = mover.planar ? 1 : 2; axis >= 0; --axis) {
    directions[count++] = worldAxes[axis];
    directions[count++] = -worldAxes[axis];
  }

  const auto passageAlong = [&](const Vec3& direction) {
    return world.passage({mover.center, direction, tolerance.noise}, tolerance.noise);
  };
  double burial = infinity;
  for (int index = 0; index < count && burial > 0; ++index) {
    if (directions[index] != Vec3{}) burial = min(burial, passageAlong(directions[index]).buried);
  }

  Escape best{{}, infinity, false};
  for (int index = 0; index < count; ++index) {
    const Vec3 direction = directions[index];
    if (direction == Vec3{} || (world.solidBelow() && direction.z < 0)) continue;
    // Above a terrain there is always room.
    const bool rises = world.solidBelow() && direction == worldAxes[2];
    const double reach = rises ? infinity
                               : min(burial + widthAlong(mover, direction) + 4 * tolerance.touch,
                                     passageAlong(direction).blocked);
    const double toBeat = min(reach, best.distance - tolerance.skin);
    const Separation exit = exitAlong(mover, world, tolerance, direction, toBeat);
    if (exit.gap >= toBeat) continue;
    best = {direction, exit.gap, false};
    if (count < most && exit.normal != direction) directions[count++] = exit.normal;
  }
  if (best.distance < infinity) return best;
  return {deepest.normal, min(-deepest.gap, passageAlong(deepest.normal).blocked / 2), true};
}

}  // namespace raystroke::detail::sweep
