#include "terrain/ground.hpp"

#include "math/checks.hpp"
#include "math/observe.hpp"
#include "math/simd.hpp"

namespace raystroke::terrain {

namespace {

double snapped(double value, double slack) {
  const double line = std::nearbyint(value);
  return std::abs(value - line) <= slack ? line : value;
}

}  // namespace

Vec2 Ground::toGrid(Vec2 point) const {
  const Vec2 offset = point - grid().origin;
  return {snapped(offset.x / grid().spacing.x, slack().x), snapped(offset.y / grid().spacing.y, slack().y)};
}

Facet Ground::facetAt(Vec2 place) const {
  const Vec2 last = lastSample();
  if (place.x >= 0 && place.y >= 0 && place.x <= last.x && place.y <= last.y) {
    const double diagonalSlack = slack().x + slack().y;
    // A point on an edge lies in several triangles, and any of them that is not a hole will do.
    for (int row = int(std::min(place.y, last.y - 1)); row >= 0 && row + 1 >= place.y; --row) {
      for (int column = int(std::min(place.x, last.x - 1)); column >= 0 && column + 1 >= place.x; --column) {
        const double pastDiagonal = (place.y - row) - (place.x - column);
        const int half = pastDiagonal > 0 ? 1 : 0;
        Facet found = facet(column, row, half);
        if (found.isHole() && std::abs(pastDiagonal) <= diagonalSlack) found = facet(column, row, 1 - half);
        if (!found.isHole()) return found;
      }
    }
  }
  return {{}, noGround, {noGround, noGround}};
}

double Ground::touchDepth(Vec3 end) const {
  const double relief = std::max(0.0, double(terrain_.highest_) - terrain_.lowest_);
  const double drift = 4 * (slack().x + slack().y) + rounding * (std::abs(end.x) + std::abs(end.y));
  return 0x1p-23 * greatestMagnitude() + 0x1p-40 * std::abs(end.z) + relief * std::min(drift, 1.0);
}

}  // namespace raystroke::terrain

namespace raystroke {

double Terrain::heightAt(Vec2 point) const {
  const terrain::Ground ground(*this);
  const Vec2 place = ground.toGrid(point);
  RAYSTROKE_OBSERVE("terrain.place", point, place);
  const terrain::Facet facet = ground.facetAt(place);
  const double height = facet.heightAt(place);
  RAYSTROKE_OBSERVE("terrain.height", facet.corner, place - facet.corner, facet.base, facet.slope, height);
  return height;
}

Failure Terrain::heightsAt(std::span<const double> points, std::span<double> heights) const {
  if (points.size() != 2 * heights.size())
    return invalidInput("points", "must hold two numbers for each height");
  using simd::F64x2;
  const auto origin = simd::load<F64x2>(&grid_.origin);
  const auto spacing = simd::load<F64x2>(&grid_.spacing);
  const auto slack = simd::load<F64x2>(&slack_);
  const int columns = grid_.columns;
  const F64x2 middle = F64x2{columns - 1.0, grid_.rows - 1.0} / 2;
  const float* samples = grid_.heights.data();
  // Adding this to a small number rounds it to a whole one, which the low bits of the sum then hold.
  constexpr double rounder = 0x1.8p52;

  for (std::size_t index = 0; index < heights.size(); ++index) {
    const F64x2 place = (simd::load<F64x2>(&points[2 * index]) - origin) / spacing;
    const F64x2 rounded = (place - 0.5) + rounder;
    const F64x2 within = place - (rounded - rounder);
    double height = terrain::noGround;
    if (simd::bits((simd::abs(place - middle) < middle) & (simd::abs(within - 0.5) < 0.5 - 2 * slack)) == 3) {
      // The same sum as Facet::heightAt(), without a branch on the half, which no processor could predict.
      const auto cell = simd::I32x4(rounded);
      const float* corner = samples + cell[2] * columns + cell[0];
      const F64x2 swapped = simd::swapped(within);
      const auto longer = within > swapped;
      const int half = int(simd::bits(longer) >> 1);
      const double side = corner[1 + half * (columns - 1)];
      const double far = simd::max(within, swapped)[0];
      const double near = simd::min(within, swapped)[0];
      height = corner[0] + ((side - corner[0]) * far + (corner[columns + 1] - side) * near);
    }
    if (std::isnan(height)) [[unlikely]] {
      for (std::size_t at = 2 * index; at < 2 * index + 2; ++at) {
        if (!math::inRange(points[at])) return math::outOfRange(points[at], "points", at);
      }
      height = heightAt({points[2 * index], points[2 * index + 1]});
    }
    heights[index] = height;
  }
  return std::nullopt;
}

}  // namespace raystroke
