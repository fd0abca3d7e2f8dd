#include "raystroke/stroke.hpp"

#include <algorithm>

#include "line/piece_stroker.hpp"
#include "line/strip_stroker.hpp"
#include "line/survey.hpp"

namespace raystroke {

namespace {

using namespace line;

template <class Strip>
void strokeOverlapping(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern,
                       TriangleWriter& writer, Strip strip) {
  Triangles& triangles = writer.triangles();
  PieceStroker pieces(writer, options);
  Path path;
  Path dash;
  triangles.ranges.resize(lines.lineCount() + 1);
  triangles.ranges[0] = 0;
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    if (!strip(line)) {
      path.load(lines, line, options);
      if (pattern.solid()) {
        pieces.stroke(path);
      } else {
        for (Dashes dashes(pattern, path); dashes.next(dash);) pieces.stroke(dash);
      }
    }
    triangles.ranges[line + 1] = triangles.indices.size();
  }
}

}  // namespace

Result<Triangles> stroke(const Lines& lines, const StrokeOptions& options) {
  if (const Failure failure = line::validate(lines, options)) return *failure;
  const Result<Vec2> center = checkedCenter(lines);
  if (!center) return center.error();

  Triangles triangles{.origin = *center};
  TriangleWriter writer(triangles, options, lines.stride == 3);
  const DashPattern pattern(options.dash, options.dashOffset);
  const bool plain =
      !writer.hasAttributes() && pattern.solid() && options.widths.empty() && options.width / 2 > 0;
  if (const Failure failure = checkOutputSize(lines, options, pattern, plain ? 2 : 6)) return *failure;

  const std::size_t points = std::min<std::size_t>(lines.pointCount(), 1 << 20);
  writer.reserve(6 * points, (plain ? 4 : 6) * points);
  std::optional<StripStroker<float>> strip32;
  std::optional<StripStroker<double>> strip64;
  if (plain && options.precision == Precision::Float32)
    strip32.emplace(triangles, options.outline(), options.width / 2);
  else if (plain)
    strip64.emplace(triangles, options.outline(), options.width / 2);
  strokeOverlapping(lines, options, pattern, writer, [&](std::size_t line) {
    return strip32 ? strip32->stroke(lines, line) : strip64 && strip64->stroke(lines, line);
  });
  return triangles;
}

}  // namespace raystroke
