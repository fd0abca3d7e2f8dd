#include "math/checks.hpp"
#include "math/observe.hpp"
#include "terrain/grid_line.hpp"
#include "terrain/section.hpp"

namespace raystroke::terrain {

namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Triangles are widened in full only across edges that the line runs along. Elsewhere that would let a rim
/// block a line which comes in at a shallow angle and ends on it.
GridLine sightLine(const Terrain& terrain, Vec3 worldStart, Vec3 end) {
  GridLine line(terrain, worldStart, {});
  line.direction = end - line.origin;
  const Vec3 across{line.direction.x, line.direction.y, line.direction.x - line.direction.y};
  const double arithmetic = Ground::rounding * (std::abs(across.x) + std::abs(across.y) + 1);
  for (int edges = 0; edges < 3; ++edges) {
    if (std::abs(across[edges]) > line.widening[edges])
      line.widening[edges] = std::min(line.widening[edges], arithmetic);
  }
  return line;
}

/// Where a line that is already under the ground reaches the triangle itself, without the widening, if it is
/// still under the ground there.
double exactEntry(GridLine line, const CellWalk& cell, int half, GroundGap gap) {
  line.widening = {};
  const double widened = gap.enter;
  const CellGaps exact = line.gapsOver(cell, 0, 1);
  gap = exact.over(half);
  return exact.passes(half) && gap.at(gap.enter) <= 0 ? gap.enter : widened;
}

/// The fraction of the line at which it first goes under the ground, to end up more than `touchDepth` down.
double firstBlock(const GridLine& line, double touchDepth) {
  double blocked = never;
  for (CellWalk cells = line.walk(0, 1, never); cells.next();) {
    const CellGaps gaps = line.gapsOver(cells, 0, 1);
    for (int half = 0; half < 2; ++half) {
      if (!gaps.passes(half)) continue;
      const GroundGap gap = gaps.over(half);
      // The gap changes linearly over a triangle, so it is least at one of the two edges.
      const double before = gap.at(gap.enter);
      const double after = gap.at(gap.leave);
      RAYSTROKE_OBSERVE("terrain.sight", cells.firstTriangle() + half, gap.enter, gap.leave, before, after);
      if (std::min(before, after) >= -touchDepth) continue;

      blocked = std::min(blocked, before > 0 ? -gap.atZero / gap.rate : exactEntry(line, cells, half, gap));
      cells.shorten(blocked);
      RAYSTROKE_OBSERVE("terrain.blocked", blocked);
    }
  }

  RAYSTROKE_OBSERVE("terrain.firstBlock", blocked);
  return blocked;
}

bool passesOnlyOverGround(const Terrain& terrain, Vec2 start, Vec2 end) {
  const Ground ground(terrain);
  if (!ground.hasVoids()) return !ground.facetAt(start).isHole() && !ground.facetAt(end).isHole();
  for (Section section(terrain, start, end); section.next();) {
    if (!section.onGround()) return false;
  }
  return true;
}

}  // namespace

}  // namespace raystroke::terrain

namespace raystroke {

Result<Sight> Terrain::lineOfSight(Vec3 from, Vec3 to) const {
  if (!math::inRange(from) || !math::inRange(to))
    return invalidInput(math::inRange(from) ? "to" : "from", "is out of range");
  const terrain::Ground ground(*this);
  const Vec3 end = ground.toGrid(to);
  const terrain::GridLine line = terrain::sightLine(*this, from, end);

  const double fraction =
      terrain::firstBlock(line, std::max(ground.touchDepth(line.origin), ground.touchDepth(end)));
  if (fraction != terrain::never)
    return Sight{Sight::Status::Blocked, from + (to - from) * fraction, fraction};
  const bool known = terrain::passesOnlyOverGround(*this, {line.origin.x, line.origin.y}, {end.x, end.y});
  return Sight{known ? Sight::Status::Visible : Sight::Status::Unknown};
}

}  // namespace raystroke
