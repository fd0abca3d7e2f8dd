#include <optional>

#include "math/observe.hpp"
#include "ray/turn_queue.hpp"
#include "terrain/grid_line.hpp"

namespace raystroke::terrain {

GridLine::GridLine(const Terrain& owner, Vec3 worldOrigin, Vec3 worldDirection) : terrain(owner) {
  const Ground ground(terrain);
  origin = ground.toGrid(worldOrigin);
  direction = ground.toGridDirection(worldDirection);
  slack = Vec3{ground.slack().x, ground.slack().y, Ground::rounding * ground.greatestMagnitude()} * 2 +
          Vec3{std::abs(origin.x), std::abs(origin.y), std::abs(origin.z)} * Ground::rounding;
  widening = {slack.x, slack.y, slack.x + slack.y};
}

CellGaps GridLine::gapsOver(const CellWalk& cell, double near, double far) const {
  using simd::F64x2;
  const Facet first = Ground(terrain).facet(cell.column(), cell.row(), 0);
  const Facet second = Ground(terrain).facet(cell.column(), cell.row(), 1);
  const Vec2 from = Vec2{origin.x, origin.y} - first.corner;
  const F64x2 half{0, 1};
  const F64x2 sign{1, -1};
  F64x2 enter = simd::splat(near);
  F64x2 leave = simd::splat(far);
  const auto keepWhilePositive = [&](F64x2 start, F64x2 rate) {
    const F64x2 t = -start / rate;
    const auto falls = simd::Mask64x2(rate) < 0;
    enter = falls ? enter : simd::max(enter, t);
    leave = falls ? simd::min(leave, t) : leave;
  };
  keepWhilePositive((1 - half) - sign * from.x + widening.x, -sign * direction.x);
  keepWhilePositive(half + sign * from.y + widening.y, sign * direction.y);
  keepWhilePositive(sign * (from.x - from.y) + widening.z, sign * (direction.x - direction.y));

  const F64x2 slopeX{first.slope.x, second.slope.x};
  const F64x2 slopeY{first.slope.y, second.slope.y};
  return {first.corner,
          first.base,
          slopeX,
          slopeY,
          enter,
          leave,
          origin.z - first.base - (slopeX * from.x + slopeY * from.y),
          direction.z - (slopeX * direction.x + slopeY * direction.y),
          simd::bits((enter <= leave) & (slopeX + slopeY <= HUGE_VAL))};
}

namespace {

#ifdef RAYSTROKE_RECORD
constexpr bool showsMisses = true;
#else
constexpr bool showsMisses = false;
#endif

struct GroundHit {
  double t = std::numeric_limits<double>::infinity();
  std::int32_t triangle = -1;
  bool fromAbove = false;
};

/// The progress of one ray.
struct Search {
  Search(const Terrain& terrain, const Ray& ray)
      : line(terrain, ray.origin, ray.direction),
        near(ray.near),
        far(ray.far),
        cells(line.walk(near, far, 0)) {}

  /// Tests the walk's cell. True if it has the nearest hit so far.
  bool testCell(Side side, const Filter& filter) {
    using simd::abs, simd::F64x2;
    const CellGaps gaps = line.gapsOver(cells, near, far);
    // The ray meets a triangle where the gap closes, if that happens while it is overhead.
    const F64x2 closes = -gaps.atZero / gaps.rate;
    const F64x2 times = simd::min(simd::max(closes, gaps.enter), gaps.leave);
    const F64x2 touching = line.slack.z + abs(gaps.slopeX) * line.slack.x + abs(gaps.slopeY) * line.slack.y;
    const unsigned meets = gaps.passed & simd::bits(abs((times - closes) * gaps.rate) <= touching);
    bool improved = false;
    for (unsigned halves = showsMisses ? gaps.passed : meets; halves != 0; halves &= halves - 1) {
      const int half = std::countr_zero(halves);
      const GroundGap gap = gaps.over(half);
      RAYSTROKE_OBSERVE("terrain.triangle", cells.firstTriangle() + half, gap.enter, gap.leave,
                        gap.at(gap.enter), gap.at(gap.leave), meets >> half & 1);
      const bool fromAbove = gap.rate < 0;
      if ((meets >> half & 1) == 0 || side == (fromAbove ? Side::Back : Side::Front)) continue;
      // A ray that grazes a ridge meets the front of one slope and the back of the other at once.
      const double t = times[half];
      const double rank = t + 0x1p-40 * double(!fromAbove) * std::abs(t);
      if (rank >= bestRank || filter.ignores(cells.firstTriangle() + half)) continue;

      best = {t + 0.0, std::int32_t(cells.firstTriangle() + half), fromAbove};
      bestRank = rank;
      improved = true;
      cells.shorten(rank);
      RAYSTROKE_OBSERVE("terrain.hit", best.triangle, t);
    }
    return improved;
  }

  /// Goes all the way by itself.
  GroundHit finish(Side side, const Filter& filter) {
    while (cells.next()) testCell(side, filter);

    RAYSTROKE_OBSERVE("terrain.nearest", best.triangle, best.t);
    return best;
  }

  GridLine line;
  double near, far;
  GroundHit best;
  double bestRank = best.t;
  CellWalk cells;
};

}  // namespace

}  // namespace raystroke::terrain

namespace raystroke {

void Terrain::cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const {
  using terrain::Search;
  // As in a mesh, the rays take one step each in turn, sorted by kind, so that few branches are mispredicted.
  std::optional<Search> searches[blockSize];
  Search* storage[3][blockSize + 1];
  ray::TurnQueue<Search> atNode(storage[0]), atCells(storage[1]), atCell(storage[2]);
  const auto advance = [&](Search* search) {
    const int level = search->cells.takeBlock();
    atNode.addIf(search, unsigned(level - 2) < terrain::CellWalk::over - 2);
    atCells.addIf(search, level == 1);
    atCell.addIf(search, level == 0);
  };
  for (std::size_t each = 0; each < rays.size(); ++each) searches[each].emplace(*this, rays[each]);
  for (std::size_t each = 0; each < rays.size(); ++each) advance(&*searches[each]);
  const Filter everything;
  while (!atNode.empty() || !atCells.empty() || !atCell.empty()) {
    const auto nodeTurn = atNode.take();
    for (Search* search : nodeTurn) search->cells.openNode();
    for (Search* search : nodeTurn) advance(search);
    const auto cellsTurn = atCells.take();
    for (Search* search : cellsTurn) search->cells.prefetchCells();
    for (Search* search : cellsTurn) search->cells.openCells();
    for (Search* search : cellsTurn) advance(search);
    for (Search* search : atCell.take()) {
      if (!search->testCell(side, everything) || find == Find::Nearest) advance(search);
    }
  }
  for (std::size_t each = 0; each < rays.size(); ++each) {
    t[each] = searches[each]->best.t;
    index[each] = searches[each]->best.triangle;
  }
}

std::optional<MeshHit> Terrain::nearestHit(const Ray& ray, Side side, const Filter& filter) const {
  terrain::Search search(*this, ray);
  const auto [t, triangle, fromAbove] = search.finish(side, filter);
  const terrain::GridLine& line = search.line;
  if (triangle < 0) return std::nullopt;

  const int half = triangle % 2;
  const terrain::Facet facet = terrain::Ground(*this).facet(triangle / 2 % (grid_.columns - 1),
                                                            triangle / 2 / (grid_.columns - 1), half);
  const Vec3 place = line.origin + line.direction * t;
  const Vec2 within = Vec2{place.x, place.y} - facet.corner;
  // The weights of the diagonal's far end, and of the corner that is off the diagonal.
  const double far = std::clamp(half == 0 ? within.y : within.x, 0.0, 1.0);
  const double off = std::clamp(half == 0 ? within.x - within.y : within.y - within.x, 0.0, 1 - far);
  const bool offComesSecond = ((grid_.spacing.x < 0) != (grid_.spacing.y < 0)) == (half == 1);

  Vec3 point = ray.origin + ray.direction * t;
  point.z = facet.heightAt({place.x, place.y});
  const Vec3 up{0 - facet.slope.x / grid_.spacing.x, 0 - facet.slope.y / grid_.spacing.y, 1};
  return MeshHit{
      {t, offComesSecond ? off : far, offComesSecond ? far : off, point, up / length(up), fromAbove},
      std::uint32_t(triangle)};
}

}  // namespace raystroke
