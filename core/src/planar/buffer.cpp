#include <algorithm>

#include "math/checks.hpp"
#include "planar/outline.hpp"
#include "planar/polygon_io.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::planar {

namespace {

/// Valid polygons that lie on the grid already.
class GridPolygons final : public Shapes {
 public:
  GridPolygons(const Polygons& polygons, const Grid& grid) : polygons_(polygons.view()), grid_(grid) {}

  std::size_t count() const override { return polygons_.polygonCount(); }

  void draw(std::size_t first, std::size_t last, Graph& graph) const override {
    for (std::size_t ring = polygons_.polygonOffsets[first]; ring < polygons_.polygonOffsets[last]; ++ring) {
      graph.addRing(polygons_.rings, ring, grid_);
    }
  }

 private:
  PolygonsView polygons_;
  const Grid& grid_;
};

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
    const Pen pen(options_.outline, radius(), grid.step);
    centerlines_.load({lines, options_.outline}, first, last, grid);
    if (!pen.fitsJoins(centerlines_.turning) || !pen.fitsCaps(lines.lineCount())) return tooManyVertices;
    const BufferSide side = options_.side;
    const Outline outline(centerlines_, pen, side == BufferSide::Right ? 0 : steps,
                          side == BufferSide::Left ? 0 : steps);
    if (!overlay_.unite(outline, Rule::Positive)) return tooManyCrossings;
    writer_.append(overlay_.result(), grid, artefactWidths(grid), result);
    return std::nullopt;
  }

  Failure add(const PolygonsView& polygons, std::size_t first, std::size_t last, Polygons& result) {
    const Grid grid = gridAround(polygons, first, last, reach());
    Polygons several;
    for (std::size_t polygon = first; polygon < last; ++polygon) {
      if (!resolvePolygon(polygons, polygon, grid, overlay_)) return tooManyCrossings;
      if (distance_ != 0) {
        if (const Failure failure = moveBoundary(grid)) return failure;
      }
      writer_.append(overlay_.result(), grid, artefactWidths(grid), first + 1 == last ? result : several);
    }
    if (first + 1 == last) return std::nullopt;
    if (!overlay_.unite(GridPolygons(several, grid), Rule::Positive)) return tooManyCrossings;
    writer_.append(overlay_.result(), grid, {}, result);
    return std::nullopt;
  }

  /// Grows or shrinks the overlay's result: adds a band along the outside of its rings, or takes one from the
  /// inside.
  Failure moveBoundary(const Grid& grid) {
    Polygons polygon;
    writer_.append(overlay_.result(), grid, {}, polygon);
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
  return planar::BufferBuilder(distance, options).run(lines, lines.lineCount());
}

Result<Polygons> buffer(const PolygonsView& polygons, double distance, const BufferOptions& options) {
  if (const Failure failure = planar::validate(polygons)) return *failure;
  return planar::BufferBuilder(distance, options).run(polygons, polygons.polygonCount());
}

}  // namespace raystroke
