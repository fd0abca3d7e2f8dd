#pragma once

// What lets a call take the caller's own vectors. The overloads that use these are templates, so a braced
// argument such as {coords, offsets} never matches them.

#include <concepts>
#include <iterator>
#include <span>
#include <type_traits>

#include "raystroke/vec.hpp"

namespace raystroke::detail {

template <class Range>
using ItemOf = std::remove_cvref_t<decltype(*std::data(std::declval<const Range&>()))>;

/// A std::vector, std::array, std::span, Array or plain array of one of `Items`.
template <class Range, class... Items>
concept RangeOf = (std::same_as<ItemOf<Range>, Items> || ...);

template <class Range>
concept PointRange = RangeOf<Range, Vec2, Vec3>;

/// One line as points or as x, y numbers, or several lines of points.
template <class Range>
concept LineRange = PointRange<Range> || RangeOf<Range, double, float> || PointRange<ItemOf<Range>>;

static_assert(sizeof(Vec2) == 2 * sizeof(double) && sizeof(Vec3) == 3 * sizeof(double));

template <PointRange Points>
inline constexpr unsigned strideOf = sizeof(ItemOf<Points>) / sizeof(double);

/// The coordinates of the points, in place.
template <PointRange Points>
std::span<const double> coordsOf(const Points& points) {
  return {reinterpret_cast<const double*>(std::data(points)), std::size(points) * strideOf<Points>};
}

}  // namespace raystroke::detail
