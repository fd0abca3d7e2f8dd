#pragma once

#include <cstdint>

#include "sweep/pair.hpp"
#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

struct Deepest {
  Separation plane{infinity};
  std::int32_t index = -1, object = -1;
};

/// The primitive that a body is deepest in. Overlaps within rounding error may be passed over.
Deepest deepestOverlap(const Body& mover, const Primitives& world, const Tolerance& tolerance);

/// Pushes out of the deepest overlap repeatedly, and returns the shift that left the least overlap.
Vec3 pushOut(const Body& mover, const Primitives& world, const Tolerance& tolerance);

struct Escape {
  Vec3 direction;
  double distance;
  /// No free place was in reach. The move then only eases the deepest overlap.
  bool crushed;
};

/// A short move that frees a body from every primitive: the shortest along a few likely directions. It takes
/// the body's centre through no surface, and goes no farther than the body is wide, once the centre is out of
/// any solid that it starts in.
Escape findEscape(const Body& mover, const Primitives& world, const Tolerance& tolerance,
                  const Separation& deepest);

}  // namespace raystroke::detail::sweep
