#pragma once

#include "raystroke/sweep.hpp"
#include "sweep/contact.hpp"
#include "sweep/pair.hpp"
#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

/// Checks the shape and the motion of a World query.
/// A corner that lands exactly on a seam touches in many planes, and most of them would snag it. This makes
/// the normal that of the obstacle's face, where that is one of them.
void preferFace(const Body& arrived, const Vec3& velocity, const Primitives& world, Contact& contact);

Failure prepareMover(const World& world, const Shape& shape, Motion& motion, Body& mover);

/// The hit for a mover that has been brought to its contact.
SweepHit describeHit(const Body& arrived, const Primitives& world, const Contact& contact);
/// The hit for a mover in overlap, with its way out.
SweepHit describeOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance,
                         std::int32_t index);

}  // namespace raystroke::detail::sweep
