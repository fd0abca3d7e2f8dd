// A Grid is made first and filled in place by TypeScript, so that its heights are copied only once.

#include "raystroke/terrain.hpp"

#include "boundary.hpp"
#include "sight.hpp"
#include "surface.hpp"

namespace raystroke::bindings {

namespace {

Result<Grid> createGrid(int columns, int rows, Vec2 origin, Vec2 spacing, float noData) {
  Grid grid{.columns = columns, .rows = rows, .origin = origin, .spacing = spacing, .noData = noData};
  grid.allocate();
  return grid;
}

/// Takes the heights out of the Grid.
Result<Terrain> createTerrain(Grid& grid) { return Terrain::create(std::move(grid)); }

double heightAt(const Terrain& terrain, double x, double y) { return terrain.heightAt({x, y}); }

Failure heightsAt(const Terrain& terrain, std::span<const double> points, std::span<double> heights) {
  return terrain.heightsAt(points, heights);
}

Failure lineOfSight(const Terrain& terrain) {
  const auto [from, to] = readRecord<SightQuery>();
  return answerSight(terrain.lineOfSight(from, to));
}

Result<Polylines> drape(const Terrain& terrain, const Lines& lines) { return terrain.drape(lines); }

Result<Array<std::uint8_t>> viewshed(const Terrain& terrain, Vec3 eye, const ViewshedOptions& options) {
  return terrain.viewshed(eye, options);
}

}  // namespace

EMSCRIPTEN_BINDINGS(terrain) {
  using namespace emscripten;

  class_<Grid>("Grid")
      .class_function("create", guarded<createGrid>)
      .property("heights", arrayProperty<&Grid::heights>);

  bindLayout("sightQueryLayout", Field{"from", &SightQuery::from}, Field{"to", &SightQuery::to});
  bindLayout("sightLayout", Field{"blocked", &SightRecord::blocked}, Field{"unknown", &SightRecord::unknown},
             Field{"blockedAt", &SightRecord::blockedAt});
  value_object<ViewshedOptions>("ViewshedOptions")
      .field("targetHeight", &ViewshedOptions::targetHeight)
      .field("radius", &ViewshedOptions::radius);

  class_<Terrain, base<World>>("Terrain")
      .class_function("create", guarded<createTerrain>)
      .function("raycast", guarded<raycastSurface<Terrain>>)
      .function("heightAt", &heightAt)
      .function("heightsAt", guarded<heightsAt>)
      .function("lineOfSight", guarded<lineOfSight>)
      .function("drape", guarded<drape>)
      .function("viewshed", guarded<viewshed>);
}

}  // namespace raystroke::bindings
