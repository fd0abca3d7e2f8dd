#include "planar/grid.hpp"

#include <bit>
#include <cstdint>

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "math/vec2.hpp"

namespace raystroke::planar {

namespace {

double powerOfTwoAbove(double value) {
  return 2 * std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & 0x7ff0000000000000);
}

double largest(simd::F64x2 pair) { return pair[0] < pair[1] ? pair[1] : pair[0]; }

}  // namespace

Grid Grid::around(const Lines& lines, std::size_t first, std::size_t last, double reach, int bits) {
  if (first == last || lines.begin(first) == lines.end(last - 1)) return {};
  simd::F64x2 low = simd::splat(double(INFINITY));
  simd::F64x2 high = -low;
  for (std::size_t index = lines.begin(first), end = lines.end(last - 1); index < end; ++index) {
    const auto point = simd::load<simd::F64x2>(&lines.coords[index * lines.stride]);
    low = simd::min(low, point);
    high = simd::max(high, point);
  }
  // The margin leaves room for rounding the origin and the points.
  const double halfExtent = (largest(high - low) / 2 + reach) * 1.001;
  const double magnitude = (largest(simd::max(-low, high)) + reach) * 1.001;
  const double byExtent = halfExtent / double(std::int64_t(1) << bits);
  const double step = powerOfTwoAbove(largest(simd::F64x2{byExtent, magnitude * 0x1p-53}) + 0x1p-1000);
  const simd::F64x2 centre = (low + high) / 2 / step;
  const Vec2 origin = math::rounded({centre[0], centre[1]}) * step;
  RAYSTROKE_OBSERVE("planar.grid", origin, step);
  return {origin, step, 1 / step};
}

}  // namespace raystroke::planar
