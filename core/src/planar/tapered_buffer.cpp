#include <algorithm>

#include "math/checks.hpp"
#include "planar/pieces.hpp"
#include "planar/polygon_io.hpp"

namespace raystroke {

Result<Polygons> taperedBuffer(const Lines& lines, std::span<const double> distances,
                               const BufferOptions& options) {
  using namespace planar;

  if (const Failure failure = validate(lines)) return *failure;
  if (const Failure failure = validate(options.outline)) return *failure;
  if (distances.size() != lines.pointCount())
    return invalidInput("distances", "needs one value for each point");
  if (options.side != BufferSide::Both)
    return invalidInput("side", "must be both with a distance for each point");
  for (std::size_t index = 0; index < distances.size(); ++index) {
    if (!math::inRange(distances[index])) return math::outOfRange(distances[index], "distances", index);
    if (distances[index] < 0) return invalidInput("distances", "is negative", index);
  }

  Polygons result;
  if (!options.dissolve) result.ranges.push_back(0);
  Centerlines centerlines;
  Overlay overlay;
  PolygonWriter writer;
  const bool hulls = options.outline.join == Join::Round && options.outline.cap == Cap::Round;
  const std::size_t together = options.dissolve ? lines.lineCount() : 1;
  for (std::size_t first = 0; first < lines.lineCount(); first += together) {
    const std::size_t last = first + together;
    double widest = 0;
    for (std::size_t index = lines.begin(first); index < lines.end(last - 1); ++index)
      widest = std::max(widest, distances[index]);
    if (widest > 0) {
      const Grid grid = Grid::around(lines, first, last, widest * Pen::reach(options.outline));
      const Pen pen(options.outline, widest, grid.step);
      centerlines.load({lines, options.outline, 0, distances}, first, last, grid);
      const double turning = hulls ? 3.2 * double(centerlines.vertices.size()) : centerlines.turning;
      if (!pen.fitsJoins(turning) || !pen.fitsCaps(together)) return tooManyVertices;
      if (!overlay.unite(Pieces(centerlines, pen, hulls), Rule::Positive)) return tooManyCrossings;
      writer.append(overlay.result(), grid, {}, result);
    }
    if (result.coords.size() / 2 > limits::outputVertices) return tooManyVertices;
    if (!options.dissolve) result.ranges.push_back(std::uint32_t(result.polygonOffsets.size() - 1));
  }
  return result;
}

}  // namespace raystroke
