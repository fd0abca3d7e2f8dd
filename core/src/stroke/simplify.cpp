// After Douglas and Peucker (1973), with distances taken to the segment and not to its line, so that a track
// that doubles back keeps its turn.

#include "raystroke/simplify.hpp"

#include "math/checks.hpp"
#include "planar/segment_index.hpp"

namespace raystroke {

namespace {

/// Below this depth a stretch is halved instead, which bounds the time on a spiral by n log n.
constexpr int deepestSplit = 64;

void keep(const Lines& lines, std::size_t point, Polylines& out) {
  out.coords.append(lines.coords.subspan(point * lines.stride, lines.stride));
}

/// Adds the points that are kept strictly between `first` and `last`.
void keepBetween(const Lines& lines, std::size_t first, std::size_t last, double tolerance, int depth,
                 Polylines& out) {
  const planar::SegmentIndex::Edge chord{lines.point(first), lines.point(last)};
  std::size_t farthest = first;
  double most = tolerance * tolerance;
  for (std::size_t index = first + 1; index < last; ++index) {
    const double squared = chord.squaredDistanceTo(lines.point(index));
    if (squared <= most) continue;
    most = squared;
    farthest = index;
  }
  if (farthest == first) return;
  if (depth >= deepestSplit) farthest = first + (last - first) / 2;
  keepBetween(lines, first, farthest, tolerance, depth + 1, out);
  keep(lines, farthest, out);
  keepBetween(lines, farthest, last, tolerance, depth + 1, out);
}

}  // namespace

Result<Polylines> simplify(const Lines& lines, double tolerance) {
  if (const Failure failure = validate(lines)) return *failure;
  if (!math::inRange(tolerance)) return math::outOfRange(tolerance, "tolerance");
  if (tolerance < 0) return invalidInput("tolerance", "is negative");
  Polylines result{.offsets = {0}, .stride = lines.stride, .ranges = {0}};
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    const std::size_t begin = lines.begin(line);
    const std::size_t end = lines.end(line);
    if (begin < end) keep(lines, begin, result);
    if (begin + 1 < end) {
      keepBetween(lines, begin, end - 1, tolerance, 0, result);
      keep(lines, end - 1, result);
    }
    result.offsets.push_back(std::uint32_t(result.coords.size() / lines.stride));
    result.ranges.push_back(std::uint32_t(line + 1));
  }
  return result;
}

}  // namespace raystroke
