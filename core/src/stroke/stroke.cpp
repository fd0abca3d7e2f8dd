#include "raystroke/stroke.hpp"

#include <algorithm>

#include "stroke/cover_once.hpp"
#include "stroke/piece_stroker.hpp"
#include "stroke/strip_stroker.hpp"
#include "stroke/survey.hpp"

namespace raystroke {

Result<Triangles> stroke(const Lines& lines, const StrokeOptions& options, TakePart takePart) {
  using namespace detail::stroke;

  if (const Failure failure = detail::stroke::validate(lines, options)) return *failure;
  const Result<Vec2> center = checkedCenter(lines);
  if (!center) return center.error();
  const DashPattern pattern(options.dash, options.dashOffset);
  const bool plain =
      !TriangleWriter::variesAlongLines(lines, options) && pattern.solid() && options.widths.empty();
  const std::size_t verticesPerPoint = plain ? 2 : 6;
  if (const Failure failure = checkOutputSize(lines, options, pattern, verticesPerPoint)) return *failure;
  if (options.overlap != Overlap::Allow) return coverOnce(lines, options, pattern);

  Triangles triangles{.origin = options.origin.value_or(*center)};
  TriangleWriter writer(triangles, lines, options, takePart);
  // Growing step by step would copy what is written. Room that stays unused is never touched.
  const std::size_t points = takePart ? 0 : std::min<std::size_t>(lines.pointCount(), 1 << 20);
  writer.makeRoom((verticesPerPoint + 3) * points, (verticesPerPoint + 4) * 2 * points);

  StripStroker strip(writer, options.outline(), options.width / 2);
  PieceStroker pieces(writer, options);
  PathReader reader(lines, options, pattern);
  Array<std::uint32_t> ranges(lines.lineCount() + 1, 0);
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    const double radius = widthOfLine(options, line) / 2;
    if (plain && radius > 0) strip.setRadius(radius);
    if (plain && !options.lineColors.empty()) writer.setFlatColor(&options.lineColors[4 * line]);
    if (!(plain && radius > 0 && strip.stroke(lines, line))) {
      for (reader.open(line); reader.next();) pieces.stroke(reader.path());
    }
    ranges[line + 1] = writer.indicesWritten();
  }
  writer.finish();
  triangles.ranges = std::move(ranges);
  return triangles;
}

}  // namespace raystroke
