#pragma once

#include "raystroke/vec.hpp"

namespace raystroke::ray {

/// The vector to - from, before any rounding.
struct Difference {
  Vec3 to, from;
};

/// a · (b × c) with the true sign, zero included, and good to a unit or two in the last place.
double exactVolume(const Difference& a, const Difference& b, const Difference& c);

}  // namespace raystroke::ray
