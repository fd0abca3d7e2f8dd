#pragma once

#include <cstdint>

#include "ray/triangle.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

struct Found : Crossing {
  /// -1 where there was no hit.
  std::int32_t triangle = -1;
  std::uint32_t leaf;
  int lane;
};

/// The nearest hit or, with `any`, the first to turn up. With `all`, every hit goes there instead, unsorted.
Found search(const Mesh& mesh, Ray ray, Side side, bool any = false, Array<Found>* all = nullptr);

}  // namespace raystroke::ray
