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

/// The heights of pairs of points that lie well within cells, and NaN for other points. True if none is NaN.
/// Finding the cells, reading them and interpolating are three loops, so that many reads wait for memory at
/// once.
template <std::size_t Most>
bool interpolate(const Ground& ground, const double* points, std::size_t pairs, double* heights) {
  using namespace simd;
  const Grid& grid = ground.grid();
  const int columns = grid.columns;
  // Adding this to a small number rounds it to a whole one, which the low bits of the sum then hold.
  constexpr double rounder = 0x1.8p52;
  struct Axis {
    F64x2 origin, spacing, middle, clear;
  };
  const auto axisOf = [](double origin, double spacing, double last, double slack) {
    return Axis{splat(origin), splat(spacing), splat(last / 2), splat(0.5 - 2 * slack)};
  };
  const Axis axes[] = {axisOf(grid.origin.x, grid.spacing.x, ground.lastSample().x, ground.slack().x),
                       axisOf(grid.origin.y, grid.spacing.y, ground.lastSample().y, ground.slack().y)};

  // For each point, the first sample of its cell and the one that its triangle has off the diagonal.
  std::int32_t samples[2 * Most];
  F64x2 longer[Most / 2], shorter[Most / 2];
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const auto one = load<F64x2>(points + 4 * pair);
    const auto other = load<F64x2>(points + 4 * pair + 2);
    const F64x2 given[] = {__builtin_shufflevector(one, other, 0, 2),
                           __builtin_shufflevector(one, other, 1, 3)};
    F64x2 within[2], line[2];
    Mask64x2 inside = ~Mask64x2{};
    for (int each = 0; each < 2; ++each) {
      const Axis& axis = axes[each];
      const F64x2 place = (given[each] - axis.origin) / axis.spacing;
      line[each] = ((place - 0.5) + rounder) - rounder;
      within[each] = place - line[each];
      inside &= (abs(place - axis.middle) < axis.middle) & (abs(within[each] - 0.5) < axis.clear);
    }
    const I32x4 corner = I32x4(line[1] * double(columns) + line[0] + rounder) & I32x4(inside);
    const I32x4 toSide =
        (I32x4(within[1] > within[0]) & I32x4{0, columns - 1, 0, columns - 1}) + I32x4{0, 1, 0, 1};
    store(samples + 4 * pair, __builtin_shufflevector(corner, corner, 0, 0, 2, 2) + toSide);
    longer[pair] = F64x2(Mask64x2(max(within[0], within[1])) | ~inside);
    shorter[pair] = min(within[0], within[1]);
  }

  float corners[3][Most];
  const float* const all = grid.heights.data();
  for (std::size_t point = 0; point < 2 * pairs; ++point) {
    const float* const first = all + samples[2 * point];
    corners[0][point] = first[0];
    corners[1][point] = all[samples[2 * point + 1]];
    corners[2][point] = first[columns + 1];
  }

  Mask64x2 found = ~Mask64x2{};
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const auto read = [&](int corner) {
      using F32x2 = float __attribute__((vector_size(8)));
      return __builtin_convertvector(load<F32x2>(corners[corner] + 2 * pair), F64x2);
    };
    const F64x2 first = read(0), side = read(1), last = read(2);
    // The same sum as Facet::heightAt().
    const F64x2 height = first + ((side - first) * longer[pair] + (last - side) * shorter[pair]);
    store(heights + 2 * pair, height);
    found &= height <= HUGE_VAL;
  }
  return bits(found) == 3;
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
  constexpr std::size_t blockLength = 256;
  for (std::size_t first = 0; first < heights.size(); first += blockLength) {
    const std::size_t count = std::min(heights.size() - first, blockLength);
    if (count % 2 != 0) heights[first + count - 1] = terrain::noGround;
    const bool isDone = terrain::interpolate<blockLength>(terrain::Ground(*this), &points[2 * first],
                                                          count / 2, &heights[first]);
    if (isDone && count % 2 == 0) continue;
    for (std::size_t index = first; index < first + count; ++index) {
      if (!std::isnan(heights[index])) continue;
      for (std::size_t at = 2 * index; at < 2 * index + 2; ++at) {
        if (!math::inRange(points[at])) return math::outOfRange(points[at], "points", at);
      }
      heights[index] = heightAt({points[2 * index], points[2 * index + 1]});
    }
  }
  return std::nullopt;
}

}  // namespace raystroke
