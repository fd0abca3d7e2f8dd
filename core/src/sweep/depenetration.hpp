#pragma once

#include <cstdint>

#include "sweep/pair.hpp"
#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

struct Deepest {
  Separation plane{infinity};
  std::int32_t index = -1;
};

/// The primitive that a body is deepest in, or else the nearest of those within touching distance.
Deepest deepestOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance);

/// Pushes out of the deepest overlap repeatedly, and returns the shift that left the least overlap.
Vec3 pushOut(const Body& mover, const Primitives& world, const Tolerance& tolerance);

/// A short move that frees a body from every primitive: the shortest along a few likely directions. As a
/// Separation, so that the move is normal * -gap.
Separation depenetration(const Body& mover, const Primitives& world, const Tolerance& tolerance);

}  // namespace raystroke::detail::sweep
