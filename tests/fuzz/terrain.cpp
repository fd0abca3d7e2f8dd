#include "input.hpp"
#include "terrain/brute_force.hpp"

using namespace raystroke;
using namespace raystroke::test;
using fuzz::coordinate;
using fuzz::require;

namespace {

Vec3 readPoint(FuzzedDataProvider& input) {
  return {coordinate(input), coordinate(input), coordinate(input)};
}

/// Any numbers at all: each call must return, with an answer or an error.
void survive(FuzzedDataProvider& input) {
  const auto number = [&] {
    if (input.ConsumeBool()) return coordinate(input);
    return std::ldexp(coordinate(input), input.ConsumeIntegralInRange(-1080, 110));
  };
  Grid grid{.columns = input.ConsumeIntegralInRange(1, 20), .rows = input.ConsumeIntegralInRange(1, 6)};
  grid.origin = {number(), number()};
  grid.spacing = {number(), number()};
  const Vec3 a{number(), number(), number()};
  const Vec3 b{number(), number(), number()};
  const ViewshedOptions options{number(), number()};
  for (int index = 0; index < grid.columns * grid.rows; ++index) grid.heights.push_back(float(number()));
  grid.noData = 1;
  const Result<Terrain> terrain = Terrain::create(std::move(grid));
  if (!terrain) return;

  if (const auto hit = terrain->raycast({a, b}); hit) {
    require(std::isfinite((*hit)->t) && (*hit)->t >= 0, "a hit lies on the ray");
    require(std::abs(length((*hit)->normal) - 1) < 1e-9, "a normal has unit length");
  }
  require(!std::isinf(terrain->heightAt(plan(a))), "a height is finite");
  static_cast<void>(terrain->lineOfSight(a, b));
  static_cast<void>(terrain->viewshed(a, options));
  if (const auto draped = terrain->drape({std::array{a.x, a.y, b.x, b.y}})) {
    for (const double value : draped->coords) require(std::isfinite(value), "draped lines are finite");
  }
}

/// Ordinary sizes, where the answers must match brute force. Rounding may turn a near miss into a touch.
void compare(FuzzedDataProvider& input) {
  Grid layout{.columns = input.ConsumeIntegralInRange(2, 18), .rows = input.ConsumeIntegralInRange(2, 6)};
  layout.spacing = {input.PickValueInArray({1.0, -1.0, 0.5, 3.0}), input.PickValueInArray({1.0, -2.0, 4.0})};
  layout.origin = {input.ConsumeIntegralInRange(-8, 8) / 2.0, input.ConsumeIntegralInRange(-8, 8) / 2.0};
  const Vec3 a = readPoint(input);
  const Vec3 b = readPoint(input);
  for (int index = 0; index < layout.columns * layout.rows; ++index)
    layout.heights.push_back(float(coordinate(input)));
  layout.noData = 7;
  const Terrain terrain = *Terrain::create(std::move(layout));
  const Grid& grid = terrain.grid();

  if (const double expected = heightUnder(grid, plan(a)); expected != -never) {
    require(std::abs(terrain.heightAt(plan(a)) - expected) < 1e-9, "a height matches a vertical ray");
  }
  if (const auto hit = terrain.raycast({a, b}); hit.ok()) {
    if (hit) {
      const auto [p, q, r] = terrain.triangle((*hit)->triangle);
      require(length(p + (q - p) * (*hit)->u + (r - p) * (*hit)->v - (a + b * (*hit)->t)) < 1e-9,
              "a hit is on its triangle");
    }
    forEachTriangle(grid, [&](std::uint32_t, const Triangle& triangle) {
      const auto crossing = *intersectTriangle({a, b}, triangle);
      if (!crossing || std::abs(dot(crossing->normal, b)) < 1e-4 * length(b)) return;
      require(*hit && ((*hit)->t - crossing->t) * length(b) < 1e-6, "no crossing comes before the hit");
    });
  }

  const Sight sight = *terrain.lineOfSight(a, b);
  if (sight.status == Sight::Status::Blocked) {
    const double ground = terrain.heightAt(plan(sight.blockedAt));
    require(!(ground < sight.blockedAt.z - 1e-6), "a block is not in the air");
  }
  const Polylines draped = *terrain.drape({std::array{a.x, a.y, b.x, b.y}});
  for (std::size_t index = 0; index < draped.offsets.back(); ++index) {
    const Vec3 vertex = vertexOf(draped, index);
    require(!(std::abs(terrain.heightAt(plan(vertex)) - vertex.z) > 1e-9),
            "a draped vertex is on the ground");
  }

  // Next to a hole an answer jumps, so there the last bit of a number may decide it.
  const bool hasVoids = std::ranges::any_of(grid.heights, [](float height) { return std::isnan(height); });
  if (hasVoids || heightUnder(grid, plan(a)) == -never || heightUnder(grid, plan(b)) == -never) return;
  require(largestDrapeGap(terrain, draped) < 1e-9, "a draped line touches the ground all along");
  double dip = -never;
  for (std::size_t index = 0; index < draped.offsets.back(); ++index) {
    const Vec3 vertex = vertexOf(draped, index);
    const double run = length(plan(b - a));
    const double z = run > 1e-3 ? a.z + (b.z - a.z) * length(plan(vertex - a)) / run : std::min(a.z, b.z);
    if (run > 1e-3 || run == 0) dip = std::max(dip, vertex.z - z);
  }
  if (dip > 1e-5) require(sight.status == Sight::Status::Blocked, "a line under its drape is blocked");
  if (dip > -never && dip < 0)
    require(sight.status == Sight::Status::Visible, "a line over its drape is visible");

  const Array<std::uint8_t> seen = *terrain.viewshed(a);
  for (int index = 0; index < grid.columns * grid.rows; ++index) {
    const Vec3 lift{0, 0, seen[index] ? 1e-5 : -1e-5};
    const Vec3 target = sampleOf(grid, index % grid.columns, index / grid.columns);
    const bool blocked = terrain.lineOfSight(a + lift, target + lift * (seen[index] ? 1 : 0.05))->status ==
                         Sight::Status::Blocked;
    require(blocked != bool(seen[index]), "a viewshed matches its sight lines");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  if (input.ConsumeIntegralInRange(0, 3) == 0) {
    survive(input);
  } else {
    compare(input);
  }
  return 0;
}
