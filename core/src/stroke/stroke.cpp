#include "raystroke/stroke.hpp"

#include <algorithm>

#include "stroke/cover_once.hpp"
#include "stroke/stroker.hpp"
#include "stroke/survey.hpp"

namespace raystroke {

Result<Triangles> stroke(const Lines& lines, const StrokeOptions& options, TakePart takePart) {
  using namespace detail::stroke;

  if (const Failure failure = detail::stroke::validate(lines, options)) return *failure;
  const Result<Vec2> center = checkedCenter(lines);
  if (!center) return center.error();
  const DashPattern pattern(options.dash, options.dashOffset);
  const std::size_t verticesPerPoint = Stroker::isPlain(lines, options, pattern) ? 2 : 6;
  if (const Failure failure = checkOutputSize(lines, options, pattern, verticesPerPoint)) return *failure;
  if (options.overlap != Overlap::Allow) return coverOnce(lines, options, pattern);

  Triangles triangles{.origin = options.origin.value_or(*center)};
  TriangleWriter writer(triangles, lines, options, takePart);
  // Growing step by step would copy what is written. Room that stays unused is never touched.
  const std::size_t points = takePart ? 0 : std::min<std::size_t>(lines.pointCount(), 1 << 20);
  writer.makeRoom((verticesPerPoint + 3) * points, (verticesPerPoint + 4) * 2 * points);

  Array<std::uint32_t> ranges(lines.lineCount() + 1, 0);
  Stroker(lines, options, pattern, writer, ranges).strokeLines();
  writer.finish();
  triangles.ranges = std::move(ranges);
  return triangles;
}

}  // namespace raystroke
