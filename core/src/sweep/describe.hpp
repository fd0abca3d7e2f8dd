#pragma once

#include "raystroke/sweep.hpp"
#include "sweep/contact.hpp"
#include "sweep/depenetration.hpp"
#include "sweep/pair.hpp"
#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

/// A corner that lands exactly on a seam has many separating planes, and most would snag it. If the
/// obstacle's face is one of them, this makes it the contact's normal.
void preferFace(const Body& arrived, const Vec3& velocity, const Primitives& world, Contact& contact);

/// Checks the shape and the motion of a World query.
Failure prepareMover(const World& world, const Shape& shape, Motion& motion, Body& mover);

/// The hit for a mover that has been brought to its contact.
SweepHit describeHit(const Body& arrived, const Primitives& world, const Contact& contact);
/// The hit for a mover in overlap, with its way out.
SweepHit describeOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance,
                         const Escape& escape, const Deepest& deepest);

}  // namespace raystroke::detail::sweep
