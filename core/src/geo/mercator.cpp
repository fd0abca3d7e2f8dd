#include "geo/mercator.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "math/trig.hpp"

namespace raystroke::geo {

namespace {

/// For a value of 1 or more. Taking out powers of two leaves a number near 1, for the series of 2 atanh.
double logarithm(double value) {
  int doublings = 0;
  for (; value > std::numbers::sqrt2; value /= 2) ++doublings;
  const double tanh = (value - 1) / (value + 1);
  static constexpr double reciprocals[] = {1 / 19.0, 1 / 17.0, 1 / 15.0, 1 / 13.0, 1 / 11.0,
                                           1 / 9.0,  1 / 7.0,  1 / 5.0,  1 / 3.0,  1.0};
  double series = 0;
  for (const double reciprocal : reciprocals) series = series * (tanh * tanh) + reciprocal;
  return doublings * std::numbers::ln2 + 2 * tanh * series;
}

double hyperbolicSine(double value) {
  // The ratio of each Taylor coefficient to the one before, highest power first.
  static constexpr auto ratios = [] {
    std::array<double, 20> table{};
    for (int power = 41; power > 1; power -= 2) table[(41 - power) / 2] = 1.0 / (power * (power - 1));
    return table;
  }();
  double sum = value;
  for (const double ratio : ratios) sum = value + sum * (value * value * ratio);
  return sum;
}

}  // namespace

double mercatorNorthing(double latitude) {
  const Vec2 unit = math::unitVector(std::min(std::abs(latitude), 1.57));
  return std::copysign(logarithm((1 + unit.y) / unit.x), latitude);
}

double mercatorLatitude(double northing) { return math::atan2(hyperbolicSine(northing), 1); }

double mercatorScale(double northing) { return length(Vec2{1, hyperbolicSine(northing)}); }

}  // namespace raystroke::geo
