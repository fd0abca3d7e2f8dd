#pragma once

#include <optional>

#include "raystroke/ray.hpp"

namespace raystroke::ray {

/// Ray against box by slabs (Kay and Kajiya, 1986), for input that has been checked.
std::optional<BoxHit> intersectSlabs(const Ray& ray, const Box& box);

}  // namespace raystroke::ray
