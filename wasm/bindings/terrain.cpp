// A Grid is made first and filled in place by TypeScript, so that its heights are copied only once.

#include "terrain.hpp"

#include "lines.hpp"

namespace raystroke {

using boundary::Address;
using boundary::scratch;
using boundary::Status;

Status boundary::answerSight(const Result<Sight>& sight) {
  if (!sight) return fail(sight.error());
  std::memcpy(scratch, &sight->blockedAt, sizeof(Vec3));
  return Status(sight->status);
}

namespace {

const Terrain& terrainAt(Address world) { return *static_cast<Terrain*>(boundary::at<World>(world)); }

/// Takes origin, spacing and noData. Leaves the addresses of the Grid and of its heights.
Status createGrid(std::uint32_t columns, std::uint32_t rows) {
  Grid grid{
      {}, int(columns), int(rows), {scratch[0], scratch[1]}, {scratch[2], scratch[3]}, float(scratch[4])};
  grid.allocate();
  scratch[1] = boundary::addressOf(grid.heights.data());
  scratch[0] = boundary::addressOf(new Grid(std::move(grid)));
  return 0;
}

Status destroyGrid(Address grid) {
  delete boundary::at<Grid>(grid);
  return 0;
}

/// Takes the heights out of the Grid.
Status createTerrain(Address grid) {
  Result<Terrain> terrain = Terrain::create(std::move(*boundary::at<Grid>(grid)));
  if (!terrain) return boundary::fail(terrain.error());
  scratch[0] = boundary::addressOf(static_cast<World*>(new Terrain(std::move(*terrain))));
  return 0;
}

Status terrainHeight(Address terrain) {
  scratch[0] = terrainAt(terrain).heightAt({scratch[0], scratch[1]});
  return 0;
}

Status terrainHeights(Address terrain, Address points, Address heights, std::uint32_t count) {
  const Failure failure = terrainAt(terrain).heightsAt(boundary::spanAt<double>(points, 2 * count),
                                                       boundary::spanAt<double>(heights, count));
  return failure ? boundary::fail(*failure) : 0;
}

Status terrainSight(Address terrain) {
  return boundary::answerSight(terrainAt(terrain).lineOfSight({scratch[0], scratch[1], scratch[2]},
                                                              {scratch[3], scratch[4], scratch[5]}));
}

Status terrainDrape(Address terrain, Address lines) {
  Result<Polylines> draped = terrainAt(terrain).drape(boundary::linesAt(lines));
  return draped ? boundary::publishPolylines(*draped) : boundary::fail(draped.error());
}

Status terrainViewshed(Address terrain) {
  auto seen = terrainAt(terrain).viewshed({scratch[0], scratch[1], scratch[2]}, {scratch[3], scratch[4]});
  if (!seen) return boundary::fail(seen.error());
  boundary::publish(0, std::move(*seen));
  return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(terrain) {
  boundary::bind<createGrid>("createGrid");
  boundary::bind<destroyGrid>("destroyGrid");
  boundary::bind<createTerrain>("createTerrain");
  boundary::bind<terrainHeight>("terrainHeight");
  boundary::bind<terrainHeights>("terrainHeights");
  boundary::bind<terrainSight>("terrainSight");
  boundary::bind<terrainDrape>("terrainDrape");
  boundary::bind<terrainViewshed>("terrainViewshed");
}

}  // namespace raystroke
