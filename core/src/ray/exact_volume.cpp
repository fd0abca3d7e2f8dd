// Sums and products keep their rounding errors as further terms (Knuth; Dekker, 1971), and the terms are then
// distilled into one, after Ogita, Rump and Oishi, "Accurate Sum and Dot Product" (2005).

#include "ray/exact_volume.hpp"

#include <cmath>

namespace raystroke::ray {

namespace {

/// A rounded result, then what rounding lost.
struct Exact {
  double parts[2];
};

Exact exactSum(double a, double b) {
  const double sum = a + b;
  const double fromB = sum - a;
  return {sum, (a - (sum - fromB)) + (b - fromB)};
}

double upperHalf(double value) {
  const double spread = value * (0x1p27 + 1);
  return spread - (spread - value);
}

Exact exactProduct(double a, double b) {
  const double product = a * b;
  const double aHigh = upperHalf(a), aLow = a - aHigh;
  const double bHigh = upperHalf(b), bLow = b - bHigh;
  return {product, aLow * bLow - (product - aHigh * bHigh - aLow * bHigh - aHigh * bLow)};
}

/// Appends the nonzero terms of factor * (each of `terms`), and returns their end.
double* multiply(const double* terms, const double* end, const Exact& factor, double* out) {
  for (; terms != end; ++terms) {
    if (*terms == 0) continue;
    for (const double part : factor.parts) {
      if (part == 0) break;
      const auto [product, lost] = exactProduct(*terms, part).parts;
      *out++ = product;
      *out = lost;
      out += lost != 0;
    }
  }
  return out;
}

double distil(double* terms, double* end) {
  // A pass gains some 45 bits, so this many span all exponents. Two or three are usual.
  for (int pass = 0;; ++pass) {
    double sum = 0, rest = 0, restBound = 0;
    double* kept = terms;
    for (const double* term = terms; term != end; ++term) {
      const auto [next, lost] = exactSum(sum, *term).parts;
      sum = next;
      rest += lost;
      restBound += std::abs(lost);
      *kept = lost;
      kept += lost != 0;
    }
    if (restBound <= 0x1p-10 * std::abs(sum) || pass == 64) return sum + rest;
    *kept++ = sum;
    end = kept;
  }
}

}  // namespace

double exactVolume(const Difference& a, const Difference& b, const Difference& c) {
  Exact rows[3][3];
  const Difference* const differences[] = {&a, &b, &c};
  for (int row = 0; row < 3; ++row) {
    const auto& [to, from] = *differences[row];
    for (int axis = 0; axis < 3; ++axis) rows[row][axis] = exactSum(to[axis], -from[axis]);
  }

  double terms[3 * 16 * 4 + 1];
  double* end = terms;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    if (rows[2][i].parts[0] == 0) continue;
    const Exact& plus = rows[0][j];
    const Exact minus{-rows[0][k].parts[0], -rows[0][k].parts[1]};
    double minor[16 + 1];
    double* minorEnd = multiply(plus.parts, plus.parts + 2, rows[1][k], minor);
    minorEnd = multiply(minus.parts, minus.parts + 2, rows[1][j], minorEnd);
    end = multiply(minor, minorEnd, rows[2][i], end);
  }
  return distil(terms, end);
}

}  // namespace raystroke::ray
