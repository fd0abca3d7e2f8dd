#include "math/trig.hpp"

namespace raystroke::math {
namespace {

// Taylor coefficients after the leading term, highest power first.
constexpr double sineSeries[] = {
    1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
    1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
constexpr double cosineSeries[] = {1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
                                   1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -1 / 2.0};
constexpr double arctangentSeries[] = {1 / 17.0, -1 / 15.0, 1 / 13.0, -1 / 11.0,
                                       1 / 9.0,  -1 / 7.0,  1 / 5.0,  -1 / 3.0};
constexpr double arctangentOfQuarters[] = {0.0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                                           0.7853981633974483};

/// The series without its leading term, by Horner's rule.
double higherTerms(const double (&series)[8], double square) {
  double sum = 0;
  for (const double coefficient : series) sum = (sum + coefficient) * square;
  return sum;
}

}  // namespace

Vec2 unitVector(double angle) {
  // Cody and Waite's reduction: pi / 2 is split into a head, whose multiples are exact, and the rest.
  constexpr double head = 1.5707963267341256;
  constexpr double rest = 6.077100506506192e-11;
  const double quarters = std::nearbyint(angle * (2 / pi));
  double reduced = (angle - quarters * head) - quarters * rest;
  if (std::abs(reduced) > 1) reduced = 0;  // The angle is too large to hold a fraction of a turn.

  const double square = reduced * reduced;
  Vec2 unit{1 + higherTerms(cosineSeries, square), reduced + reduced * higherTerms(sineSeries, square)};
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 1 || quadrant == 3) unit = leftOf(unit);
  return quadrant >= 2 ? -unit : unit;
}

double atan2(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0 && up == 0) return 0;
  const bool steep = up > across;
  const double slope = steep ? across / up : up / across;
  if (std::isnan(slope)) return slope;

  // Subtract the nearest angle in the table, so that the series converges in a few terms.
  const int nearest = static_cast<int>(std::nearbyint(slope * 4));
  const double tabled = nearest / 4.0;
  const double small = (slope - tabled) / (1 + slope * tabled);
  double angle =
      arctangentOfQuarters[nearest] + (small + small * higherTerms(arctangentSeries, small * small));
  if (steep) angle = pi / 2 - angle;
  if (x < 0) angle = pi - angle;
  return y < 0 ? -angle : angle;
}

}  // namespace raystroke::math
