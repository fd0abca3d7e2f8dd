#include "raystroke/polygons.hpp"

#include "planar/polygon_io.hpp"
#include "planar/triangulator.hpp"

namespace raystroke {

Result<Polygons> fill(const Lines& rings, FillRule rule) {
  using namespace planar;

  if (const Failure failure = validate(rings)) return *failure;
  const Grid grid = Grid::around(rings, 0, rings.lineCount(), 0);
  Overlay overlay;
  Graph& graph = overlay.begin();
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) graph.addRing(rings, ring, grid);
  if (!overlay.resolve(rule == FillRule::NonZero ? Rule::NonZero : Rule::Positive)) return tooManyCrossings;
  Polygons polygons;
  PolygonWriter().append(overlay.result(), grid, {}, polygons);
  return polygons;
}

Result<Triangles> triangulate(const PolygonsView& polygons, Precision precision) {
  using namespace planar;

  if (const Failure failure = planar::validate(polygons)) return *failure;
  const Grid grid = gridAround(polygons, 0, polygons.polygonCount(), 0, Grid::bitsFor(precision));
  Overlay overlay;
  Triangulator triangulator(grid, precision);
  triangulator.expect(polygons.rings.pointCount());
  for (std::size_t polygon = 0; polygon < polygons.polygonCount(); ++polygon) {
    const std::uint32_t shell = polygons.polygonOffsets[polygon];
    const bool isOneRing = polygons.polygonOffsets[polygon + 1] == shell + 1;
    if (isOneRing && triangulator.addIfSimple(polygons.rings, shell)) continue;
    if (!resolvePolygon(polygons, polygon, grid, overlay)) return tooManyCrossings;
    if (!triangulator.add(overlay.result())) return tooManyVertices;
  }
  return triangulator.finish();
}

}  // namespace raystroke
