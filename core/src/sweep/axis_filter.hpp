#pragma once

#include <optional>

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

/// A bit for each separating axis: three faces of the obstacle, three of the mover, and then for each edge of
/// the mover its crosses with the obstacle's three.
inline constexpr unsigned allAxes = 0x7fff;

/// The axes that may decide a cast of the box `a` against a box or a triangle in 3D: the answer from these
/// alone is the answer from all. Empty where the two surely never meet.
std::optional<unsigned> decidingAxes(const Body& a, const Body& b, const Cast& cast);

}  // namespace raystroke::detail::sweep
