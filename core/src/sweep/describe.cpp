#include "sweep/describe.hpp"

#include "sweep/patch.hpp"
#include "sweep/shapes.hpp"

namespace raystroke::detail::sweep {

namespace {

/// Adds the patches of all the primitives that the mover touches in one plane.
void completePatch(Array<Vec3>& contacts, const Body& mover, const Primitives& world,
                   const Contact& contact) {
  const Vec3& normal = contact.normal;
  const double slack = contact.tolerance.touch;
  const bool touchesWithEnd =
      mover.isCapsule() && 2 * mover.half.x * std::abs(dot(mover.axes[0], normal)) > slack;
  if (mover.isBall() || touchesWithEnd) return;
  world.visit({mover, slack}, [&](const Body& obstacle, std::int32_t) {
    if (std::abs(gapAlong(mover, obstacle, normal)) <= slack && separation(mover, obstacle).gap <= slack) {
      contacts.append(contactPatch(mover, obstacle, contact.patchNormal(mover, obstacle), slack));
    }
    return 0.0;
  });
  reduceToHull(contacts, normal, slack);
}

/// Whether a plane separates the mover from every primitive that it touches.
bool clearsAll(const Body& mover, const Primitives& world, const Vec3& normal, double slack) {
  bool clears = true;
  world.visit({mover, slack}, [&](const Body& obstacle, std::int32_t) {
    clears =
        clears && (gapAlong(mover, obstacle, normal) >= -slack || separation(mover, obstacle).gap > slack);
    return 0.0;
  });
  return clears;
}

}  // namespace

void preferFace(const Body& arrived, const Vec3& velocity, const Primitives& world, Contact& contact) {
  const Body& obstacle = contact.obstacle;
  const Tolerance& tolerance = contact.tolerance;
  Vec3 faces[3];
  int count = 0;
  // A World's only hulls are sheared boxes.
  const bool isSolid = obstacle.isBox() || obstacle.core == Body::Core::Hull;
  for (int axis = 0; axis < (isSolid ? 3 : 1); ++axis) {
    Vec3 face = obstacle.isBox() ? obstacle.axes[axis]
                : obstacle.core == Body::Core::Hull
                    ? perpendicular(obstacle.axes[(axis + 1) % 3], obstacle.axes[(axis + 2) % 3])
                    : obstacle.faceNormal();
    const double closing = dot(face, velocity);
    if (closing > 0) face = -face;
    if (closing != 0 &&
        gapAlong(arrived, obstacle.extendedBelow(arrived), face) >= -tolerance.rest - 0.75 * tolerance.skin) {
      faces[count++] = face;
    }
  }
  // On a box's edge, the face that a flush neighbour hides does not clear that neighbour.
  for (int index = 0; index < count; ++index) {
    if (count == 1 || clearsAll(arrived, world, faces[index], tolerance.touch)) contact.normal = faces[index];
  }
}

Failure prepareMover(const World& world, const Shape& shape, Motion& motion, Body& mover) {
  static constexpr Names names = RAYSTROKE_SHAPE_NAMES("shape", "motion");
  if (const Failure failure = makeBody(shape, world.dimensions() == 2, names, mover)) return failure;
  return prepareMotion(motion, mover, names.motion);
}

SweepHit describeHit(const Body& arrived, const Primitives& world, const Contact& contact) {
  const Vec3 patchNormal = contact.patchNormal(arrived, contact.obstacle);
  Array<Vec3> contacts = contactPatch(arrived, contact.obstacle, patchNormal, contact.tolerance.touch);
  const Vec3 point = meanOf(contacts);
  completePatch(contacts, arrived, world, contact);
  return {
      {Impact::Status::Hit, contact.time, contact.normal, point, 0, contact.index, contact.obstacle.object},
      std::move(contacts)};
}

SweepHit describeOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance,
                         const Escape& escape, const Deepest& deepest) {
  const Vec3& normal = escape.direction;
  const double gap = -escape.distance;
  Array<Vec3> contacts;
  completePatch(contacts, mover.moved(normal * -gap), world, {.normal = normal, .tolerance = tolerance});
  for (Vec3& contact : contacts) contact = contact + normal * gap;
  if (contacts.empty()) contacts.push_back(mover.center + mover.support(-normal) - normal * mover.radius);
  return {{Impact::Status::Overlap, 0, normal, meanOf(contacts), -gap, deepest.index, deepest.object},
          std::move(contacts)};
}

}  // namespace raystroke::detail::sweep
