#pragma once

#include <cstdint>

#include "raystroke/shapes.hpp"
#include "sweep/obstacles.hpp"
#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

struct Contact {
  /// Infinity for none.
  double time = infinity;
  /// The mover starts inside this obstacle. There is no normal then.
  bool overlap = false;
  Vec3 normal{};
  /// The normal is that of a moment after `time`, when the bodies have turned a little further.
  bool lateNormal = false;
  std::int32_t index = -1;
  Body obstacle;
  Tolerance tolerance;

  bool found() const { return time <= 1; }
  /// The normal to clip a patch along. A late one is tilted, and would pick one end of a touching edge.
  Vec3 patchNormal(const Body& a, const Body& b) const {
    return lateNormal ? separation(a, b).normal : normal;
  }
};

enum class Grazing : std::uint8_t {
  /// A motion is free if it sinks no deeper than float32 may have moved the obstacles.
  Ignored,
  Counted,
};

/// The first obstacle that a body runs into, ignoring those that it only rests on or glides along.
void findContact(const Body& mover, const Motion& motion, const Obstacles& obstacles,
                 const Motion& obstacleMotion, Grazing grazing, Contact& contact);

}  // namespace raystroke::detail::sweep
