#include "map/world.hpp"

#include <array>

#include "math/simd.hpp"

namespace raystroke::map {

namespace {

/// Far enough past the map's edge that a line there is out of sight, and short of the infinity at the pole.
constexpr double lastLatitude = 89.9;
/// Up to 84 degrees, a series about the nearest quarter of a degree is good to 2^-46 of a world.
constexpr int seriesPerDegree = 4, seriesCount = 84 * seriesPerDegree + 1;

/// Taylor's coefficients, for worlds north of the equator by steps from a latitude.
using Series = std::array<double, 7>;

Series seriesAt(double latitude) {
  const Vec2 unit = math::unitVector(latitude);
  const double tan = unit.y / unit.x;
  const double square = tan * tan;
  // The derivatives of the northing, over the secant.
  const double derivatives[] = {1,
                                tan,
                                2 * square + 1,
                                tan * (6 * square + 5),
                                (24 * square + 28) * square + 5,
                                tan * ((120 * square + 180) * square + 61)};
  Series series{geo::mercatorNorthing(latitude) / (2 * math::pi)};
  double factor = 1 / (2 * math::pi * unit.x);
  for (std::size_t power = 1; power < series.size(); ++power) {
    factor *= geo::radiansPerDegree / seriesPerDegree / double(power);
    series[power] = derivatives[power - 1] * factor;
  }
  return series;
}

const std::array<Series, seriesCount>& allSeries() {
  static const auto table = [] {
    std::array<Series, seriesCount> all{};
    for (int step = 0; step < seriesCount; ++step)
      all[step] = seriesAt(step * geo::radiansPerDegree / seriesPerDegree);
    return all;
  }();
  return table;
}

/// For one number of steps, or for two.
template <class Steps>
Steps sum(const Series& terms, Steps x) {
  const Steps square = x * x;
  const Steps high = (terms[3] + x * terms[4]) + square * (terms[5] + x * terms[6]);
  return terms[0] + x * ((terms[1] + x * terms[2]) + square * high);
}

}  // namespace

Vec2 toWorld(Vec2 lngLat) {
  const double steps = std::abs(lngLat.y) * seriesPerDegree;
  const double nearest = std::nearbyint(steps);
  const double north =
      nearest < seriesCount
          ? sum(allSeries()[int(nearest)], steps - nearest)
          : geo::mercatorNorthing(std::min(std::abs(lngLat.y), lastLatitude) * geo::radiansPerDegree) /
                (2 * math::pi);
  return {lngLat.x / 360 + 0.5, 0.5 - std::copysign(north, lngLat.y)};
}

void toWorld(const Lines& lines, std::size_t first, std::span<Vec2> places) {
  using simd::F64x2;
  const auto& table = allSeries();
  const std::size_t stride = lines.stride;
  const double* point = lines.coords.data() + first * stride;
  std::size_t index = 0;
  while (index < places.size()) {
    const Vec2 lead{point[index * stride], point[index * stride + 1]};
    places[index++] = toWorld(lead);
    const double nearest = std::nearbyint(std::abs(lead.y) * seriesPerDegree);
    if (!(nearest < seriesCount)) continue;
    // The points that follow mostly share its series, and go two at a time, to the very same numbers.
    const Series terms = table[int(nearest)];
    const double sign = std::copysign(1.0, lead.y);
    const double least = nearest == 0 ? 0 : -0.5;
    for (; index + 1 < places.size(); index += 2) {
      const double* pair = point + index * stride;
      const F64x2 steps = F64x2{pair[1], pair[stride + 1]} * (sign * seriesPerDegree) - nearest;
      if (simd::bits((steps > least) & (steps < 0.5)) != 3) break;
      const F64x2 x = F64x2{pair[0], pair[stride]} / 360 + 0.5;
      const F64x2 y = 0.5 - sign * sum(terms, steps);
      places[index] = {x[0], y[0]};
      places[index + 1] = {x[1], y[1]};
    }
  }
}

}  // namespace raystroke::map
