#pragma once

#include <cstdint>

#include "ray/triangle.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

struct LeafHit : Intersection {
  /// -1 where there was no hit.
  std::int32_t triangle = -1;
  std::uint32_t leaf;
  int lane;
};

/// The nearest hit or, with `any`, the first one found. With `all`, every hit goes there instead, unsorted.
LeafHit search(const Mesh& mesh, Ray ray, Side side, bool any = false, Array<LeafHit>* all = nullptr,
               const Filter& filter = {});

}  // namespace raystroke::ray
