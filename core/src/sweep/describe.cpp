#include "sweep/describe.hpp"

#include "sweep/escape.hpp"
#include "sweep/patch.hpp"
#include "sweep/shapes.hpp"

namespace raystroke::collision {

namespace {

/// Adds the patches of all the primitives that the mover touches in one plane.
void completePatch(Array<Vec3>& contacts, const Body& mover, const Primitives& world, const Vec3& normal,
                   double slack) {
  if (mover.isBall()) return;
  world.visit({mover, slack}, [&](const Body& obstacle, std::int32_t) {
    if (std::abs(gapAlong(mover, obstacle, normal)) <= slack && separation(mover, obstacle).gap <= slack) {
      contacts.append(contactPatch(mover, obstacle, normal, slack));
    }
    return 0.0;
  });
  keepOutline(contacts, normal, slack);
}

}  // namespace

Failure prepareMover(const World& world, const Shape& shape, Motion& motion, Body& mover) {
  static constexpr Names names = RAYSTROKE_SHAPE_NAMES("shape", "motion");
  if (const Failure failure = makeBody(shape, world.dimensions() == 2, names, mover)) return failure;
  return prepareMotion(motion, mover, names.motion);
}

SweepHit describeHit(const Body& arrived, const Primitives& world, const Contact& contact) {
  const double slack = contact.tolerance.touch;
  Array<Vec3> contacts = contactPatch(arrived, contact.obstacle, contact.normal, slack);
  const Vec3 point = meanOf(contacts);
  completePatch(contacts, arrived, world, contact.normal, slack);
  return {{Impact::Status::Hit, contact.time, contact.normal, point, 0, contact.index}, std::move(contacts)};
}

SweepHit describeOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance,
                         std::int32_t index) {
  const auto [gap, normal] = escape(mover, world, tolerance);
  Array<Vec3> contacts;
  completePatch(contacts, mover.moved(normal * -gap), world, normal, tolerance.touch);
  for (Vec3& contact : contacts) contact = contact + normal * gap;
  if (contacts.empty()) contacts.push_back(mover.center + mover.support(-normal) - normal * mover.radius);
  return {{Impact::Status::Overlap, 0, normal, meanOf(contacts), -gap, index}, std::move(contacts)};
}

}  // namespace raystroke::collision
