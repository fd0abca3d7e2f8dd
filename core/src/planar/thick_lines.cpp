#include "planar/thick_lines.hpp"

#include "planar/outline.hpp"
#include "planar/pieces.hpp"
#include "planar/rings.hpp"
#include "planar/triangulator.hpp"

namespace raystroke::planar {

Result<Triangles> coverOnce(const ThickLines& thick, std::span<const std::uint32_t> groups,
                            Precision precision, Array<Source>* sources) {
  const bool even = thick.radii.empty();
  double widest = even ? thick.radius : 0;
  const std::size_t firstLine = groups.empty() ? 0 : groups.front();
  const std::size_t lastLine = groups.empty() ? 0 : groups.back();
  if (!even && firstLine < lastLine) {
    for (std::size_t index = thick.lines.begin(firstLine); index < thick.lines.end(lastLine - 1); ++index) {
      if (thick.radii[index] > widest) widest = thick.radii[index];
    }
  }
  const double reach = widest * Pen::reach(thick.options);
  const Grid grid = Grid::around(thick.lines, firstLine, lastLine, reach, Grid::bitsFor(precision));
  const Pen pen(thick.options, widest, grid.step);
  if (!pen.fitsCaps(lastLine - firstLine)) return tooManyVertices;

  Centerlines centerlines;
  const bool hulls = !even && pen.join == Join::Round && pen.cap == Cap::Round;
  const Pieces pieces(centerlines, pen, hulls);
  const Outline outline(centerlines, pen, widest * grid.stepsPerUnit, widest * grid.stepsPerUnit);
  const Shapes& shapes = even && !sources ? static_cast<const Shapes&>(outline) : pieces;
  Overlay overlay;
  Array<std::uint32_t> labels;
  Triangulator triangulator(grid, precision, sources ? &labels : nullptr);
  for (std::size_t group = 0; group + 1 < groups.size(); ++group) {
    centerlines.load(thick, groups[group], groups[group + 1], grid);
    if (!pen.fitsJoins(hulls ? 3.2 * double(centerlines.vertices.size()) : centerlines.turning))
      return tooManyVertices;
    // The outline of a line of a few points seldom crosses itself.
    if (&shapes == &outline && outline.count() <= 8) {
      Graph& ring = overlay.begin();
      outline.draw(0, outline.count(), ring);
      if (triangulator.addIfSimple(ring)) continue;
      if (!overlay.resolve(Rule::Positive)) return tooManyCrossings;
    } else if (!overlay.unite(shapes, sources ? Rule::TopLayer : Rule::Positive)) {
      return tooManyCrossings;
    }
    if (!triangulator.add(overlay.result())) return tooManyVertices;
    for (const std::uint32_t label : labels) sources->push_back(pieces.sourceOf(label));
    labels.clear();
  }
  return triangulator.finish();
}

Result<Boundary> boundaryOf(const ThickLines& thick, std::size_t line, Part wanted) {
  const Grid grid = Grid::around(thick.lines, line, line + 1, thick.radius * Pen::reach(thick.options));
  const Pen pen(thick.options, thick.radius, grid.step);
  const double radius = thick.radius * grid.stepsPerUnit;
  Centerlines centerlines;
  centerlines.load(thick, line, line + 1, grid);
  if (!pen.fitsJoins(centerlines.turning)) return tooManyVertices;
  Overlay overlay;
  const double thinner = radius > 2 * roundingMargin ? radius - roundingMargin : radius;
  const Outline outline(centerlines, pen, wanted == Part::Left ? radius : thinner,
                        wanted == Part::Left ? thinner : radius);
  if (!overlay.unite(outline, Rule::Positive)) return tooManyCrossings;
  return boundaryOf(overlay.result(), grid);
}

Boundary boundaryOf(const Region& region, const Grid& grid) {
  Rings rings;
  rings.trace(region);
  Boundary boundary{{}, {0}};
  for (const Rings::Ring& ring : rings.all()) {
    for (const auto& [point, label] : rings.corners(ring)) {
      boundary.edges.push_back({grid.toUnits(point), Outline::pointOf(label), Outline::partOf(label)});
    }
    boundary.ringOffsets.push_back(std::uint32_t(boundary.edges.size()));
  }
  return boundary;
}

}  // namespace raystroke::planar
