#include <algorithm>

#include "math/checks.hpp"
#include "planar/collapsed_parts.hpp"
#include "planar/outline.hpp"
#include "planar/polygon_io.hpp"
#include "planar/side_outline.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::planar {

namespace {

/// One call of buffer().
class BufferBuilder {
 public:
  BufferBuilder(double distance, const BufferOptions& options) : distance_(distance), options_(options) {}

  template <class Input>
  Result<Polygons> run(const Input& input, std::size_t count) {
    if (!math::inRange(distance_)) return math::outOfRange(distance_, "distance");
    if (const Failure failure = raystroke::validate(options_.outline)) return *failure;
    Polygons result;
    if (!options_.dissolve) result.ranges.push_back(0);
    const std::size_t together = options_.dissolve ? count : 1;
    for (std::size_t first = 0; first < count; first += together) {
      if (const Failure failure = add(input, first, first + together, result)) return *failure;
      if (result.coords.size() / 2 > limits::outputVertices) return tooManyVertices;
      if (!options_.dissolve) result.ranges.push_back(std::uint32_t(result.polygonOffsets.size() - 1));
    }
    return result;
  }

 private:
  double radius() const { return std::abs(distance_); }
  double reach() const { return radius() * Pen::reach(options_.outline); }

  ArtefactWidths artefactWidths(const Grid& grid) const {
    if (options_.outline.join != Join::Round) return {};
    const double tolerance = options_.outline.toleranceFor(radius());
    // No chord is farther from its arc than those of a square.
    const double width = std::min(tolerance, 0.3 * radius()) * grid.stepsPerUnit / 2;
    return distance_ > 0 ? ArtefactWidths{width, 0} : ArtefactWidths{0, width};
  }

  Failure add(const Lines& lines, std::size_t first, std::size_t last, Polygons& result) {
    if (distance_ <= 0 || lines.begin(first) == lines.end(last - 1)) return std::nullopt;
    const Grid grid = Grid::around(lines, first, last, reach());
    const double steps = radius() * grid.stepsPerUnit;
    if (steps < roundingMargin)
      return limitExceeded("distance", "is too small to tell apart from these coordinates");
    return addLines({lines, options_.outline}, first, last, options_.side != BufferSide::Both, grid, result);
  }

  Failure addLines(const ThickLines& thick, std::size_t first, std::size_t last, bool rightOnly,
                   const Grid& grid, Polygons& result) {
    const double steps = radius() * grid.stepsPerUnit;
    const Pen pen(thick.options, radius(), grid.step);
    centerlines_.load(thick, first, last, grid);
    if (!pen.fitsJoins(centerlines_.turning) || !pen.fitsCaps(thick.lines.lineCount()))
      return tooManyVertices;
    const bool resolved = rightOnly
                              ? overlay_.unite(SideOutline(centerlines_, pen, steps), Rule::Positive)
                              : overlay_.unite(Outline(centerlines_, pen, steps, steps), Rule::Positive);
    if (!resolved) return tooManyCrossings;
    writer_.append(overlay_.result(), grid, artefactWidths(grid), result);
    return std::nullopt;
  }

  Failure add(const PolygonsView& polygons, std::size_t first, std::size_t last, Polygons& result) {
    const Grid grid = gridAround(polygons, first, last, reach());
    Polygons several;
    for (std::size_t polygon = first; polygon < last; ++polygon) {
      bool isSimple = true;
      if (!resolvePolygon(polygons, polygon, grid, overlay_, &isSimple)) return tooManyCrossings;
      Paths collapsed;
      if (distance_ != 0) {
        Polygons area;
        writer_.append(overlay_.result(), grid, {}, area);
        const std::uint32_t shell = polygons.polygonOffsets[polygon];
        if (distance_ > 0 && (!isSimple || area.coords.empty()) &&
            shell < polygons.polygonOffsets[polygon + 1]) {
          addCollapsedParts(collapsed, polygons.rings, shell, 4 * grid.step);
        }
        if (const Failure failure = moveBoundary(area, grid)) return failure;
      }
      const bool isWhole = first + 1 == last && collapsed.empty();
      writer_.append(overlay_.result(), grid, artefactWidths(grid), isWhole ? result : several);
      if (isWhole) return std::nullopt;
      if (collapsed.empty()) continue;
      const Lines parts = collapsed.view();
      const ThickLines thick{parts, collapsedOutline(options_.outline, parts.pointCount() == 1)};
      if (const Failure failure = addLines(thick, 0, parts.lineCount(), false, grid, several)) return failure;
    }
    if (!overlay_.unite(GridPolygons(several, grid), Rule::Positive)) return tooManyCrossings;
    writer_.append(overlay_.result(), grid, {}, result);
    return std::nullopt;
  }

  /// Grows or shrinks a polygon into the overlay's result: adds a band along the outside of its rings, or
  /// takes one from the inside.
  Failure moveBoundary(const Polygons& polygon, const Grid& grid) {
    const Lines rings = polygon.view().rings;
    const Pen pen(options_.outline, radius(), grid.step);
    centerlines_.load({rings, {.closed = true}}, 0, rings.lineCount(), grid);
    if (!pen.fitsJoins(centerlines_.turning)) return tooManyVertices;

    // The band reaches slightly across the rings, so that no sliver stays between it and the polygon.
    const bool grows = distance_ > 0;
    const double steps = radius() * grid.stepsPerUnit;
    const Outline band(centerlines_, pen, grows ? roundingMargin : steps, grows ? steps : roundingMargin);

    // The band's far side alone winds like the polygon and the band together.
    Graph& farSides = overlay_.begin();
    for (const Centerlines::Path& ring : centerlines_.paths)
      band.drawLoop(ring, grows ? Part::Right : Part::Left, true, farSides);
    if (!grows) farSides.reverse();
    if (overlay_.resolveIfSparse(Rule::Positive)) return std::nullopt;

    if (!overlay_.unite(band, Rule::Positive)) return tooManyCrossings;
    Graph& both = overlay_.begin();
    both.append(overlay_.result());
    if (!grows) both.reverse();
    const GridPolygons original(polygon, grid);
    original.draw(0, original.count(), both);
    return overlay_.resolve(Rule::Positive) ? Failure() : tooManyCrossings;
  }

  double distance_;
  const BufferOptions& options_;
  Centerlines centerlines_;
  Overlay overlay_;
  PolygonWriter writer_;
};

}  // namespace

}  // namespace raystroke::planar

namespace raystroke {

Result<Polygons> buffer(const Lines& lines, double distance, const BufferOptions& options) {
  if (const Failure failure = validate(lines)) return *failure;
  planar::BufferBuilder builder(distance, options);
  if (options.side != BufferSide::Left) return builder.run(lines, lines.lineCount());
  const Polylines wayBack = planar::reversed(lines);
  return builder.run(wayBack.view(), lines.lineCount());
}

Result<Polygons> buffer(const PolygonsView& polygons, double distance, const BufferOptions& options) {
  if (const Failure failure = planar::validate(polygons)) return *failure;
  return planar::BufferBuilder(distance, options).run(polygons, polygons.polygonCount());
}

}  // namespace raystroke
