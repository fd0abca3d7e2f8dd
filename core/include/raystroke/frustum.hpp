#pragma once

#include <span>

#include "raystroke/world.hpp"

namespace raystroke {

/// The points p with dot(normal, p) + constant >= 0.
struct HalfSpace {
  Vec3 normal;
  double constant;
};

/// The points that are in all of up to `maxPlanes` half spaces, the boundary included.
struct Frustum {
  static constexpr std::size_t maxPlanes = 32;

  std::span<const HalfSpace> planes;
};

/// The triangles, boxes or objects that have a point in the frustum, in rising order. The answer is
/// exact, and not just a test against each plane. To a frustum a Terrain is a surface.
Result<Array<std::uint32_t>> overlapping(const World& world, const Frustum& frustum,
                                         const Filter& filter = {});
Result<bool> overlaps(const World& world, const Frustum& frustum, const Filter& filter = {});

}  // namespace raystroke
