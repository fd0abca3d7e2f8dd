#include "math/observe.hpp"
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

bool GridLine::gapOver(const CellWalk& cell, int half, double near, double far, GroundGap& gap) const {
  const Facet facet = Ground(terrain).facet(cell.column(), cell.row(), half);
  const Vec2 from = Vec2{origin.x, origin.y} - facet.corner;
  const double sign = 1 - 2 * half;
  const auto keepWhilePositive = [&](double start, double rate) {
    const double t = -start / rate;
    near = !std::signbit(rate) && t > near ? t : near;
    far = std::signbit(rate) && t < far ? t : far;
  };
  keepWhilePositive((1 - half) - sign * from.x + widening.x, -sign * direction.x);
  keepWhilePositive(half + sign * from.y + widening.y, sign * direction.y);
  keepWhilePositive(sign * (from.x - from.y) + widening.z, sign * (direction.x - direction.y));

  gap = {facet, near, far, origin.z - facet.base - dot(facet.slope, from),
         direction.z - dot(facet.slope, {direction.x, direction.y})};
  return near <= far && !facet.isHole();
}

namespace {

struct GroundHit {
  double t = std::numeric_limits<double>::infinity();
  std::int32_t triangle = -1;
  bool fromAbove = false;
};

GroundHit findHit(const GridLine& line, const Ray& ray, Side side, bool anyHit, const Filter& filter = {}) {
  GroundHit best;
  double bestRank = best.t;
  for (CellWalk cells = line.walk(ray.near, ray.far, 0); cells.next();) {
    for (int half = 0; half < 2; ++half) {
      GroundGap gap;
      if (!line.gapOver(cells, half, ray.near, ray.far, gap)) continue;
      // The ray meets the triangle where the gap closes, if that happens while it is overhead.
      const double closes = -gap.atZero / gap.rate;
      const double t = std::clamp(closes, gap.enter, gap.leave);
      const Vec2 slope = gap.facet.slope;
      const double touching =
          line.slack.z + std::abs(slope.x) * line.slack.x + std::abs(slope.y) * line.slack.y;
      const bool meets = std::abs((t - closes) * gap.rate) <= touching;
      RAYSTROKE_OBSERVE("terrain.triangle", cells.firstTriangle() + half, gap.enter, gap.leave,
                        gap.at(gap.enter), gap.at(gap.leave), meets);
      const bool fromAbove = gap.rate < 0;
      if (!meets || side == (fromAbove ? Side::Back : Side::Front)) continue;
      // A ray that grazes a ridge meets the front of one slope and the back of the other at once.
      const double rank = fromAbove ? t : t + 0x1p-40 * std::abs(t);
      if (rank >= bestRank || filter.ignores(cells.firstTriangle() + half)) continue;

      best = {t + 0.0, std::int32_t(cells.firstTriangle() + half), fromAbove};
      bestRank = rank;
      if (anyHit) return best;
      cells.shorten(rank);
      RAYSTROKE_OBSERVE("terrain.hit", best.triangle, t);
    }
  }

  RAYSTROKE_OBSERVE("terrain.nearest", best.triangle, best.t);
  return best;
}

}  // namespace

}  // namespace raystroke::terrain

namespace raystroke {

void Terrain::cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const {
  for (const Ray& ray : rays) {
    const terrain::GroundHit hit =
        terrain::findHit(terrain::GridLine(*this, ray.origin, ray.direction), ray, side, find == Find::Any);
    *t++ = hit.t;
    *index++ = hit.triangle;
  }
}

std::optional<MeshHit> Terrain::nearestHit(const Ray& ray, Side side, const Filter& filter) const {
  const terrain::GridLine line(*this, ray.origin, ray.direction);
  const auto [t, triangle, fromAbove] = terrain::findHit(line, ray, side, false, filter);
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
