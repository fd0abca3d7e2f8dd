// An offset is the part of a buffer's boundary that one side of the line drew.

#include "raystroke/offset.hpp"

#include <algorithm>

#include "math/checks.hpp"
#include "math/sort.hpp"
#include "polygon/thick_lines.hpp"

namespace raystroke {

namespace {

using planar::Part;
using Edge = planar::Boundary::Edge;

/// Consecutive edges of one boundary ring. They may wrap round its end.
struct Run {
  const Edge* ring;
  std::uint32_t ringSize, first, count;
  /// The input point at which it starts along the line.
  std::uint32_t order;

  const Edge& edge(std::size_t index) const { return ring[(first + index) % ringSize]; }
};

/// Finds the longest runs that start and end on `side`. Spokes may lie between: they are the steps that
/// miters and bevels leave where segments are short.
void findRuns(const Edge* ring, std::uint32_t size, Part side, Array<Run>& runs) {
  const auto breaks = [side](const Edge& edge) { return edge.part != side && edge.part != Part::Spoke; };
  const auto add = [&](Run run) {
    run.order = run.edge(side == Part::Left ? run.count - 1 : 0).point;
    runs.push_back(run);
  };
  const auto start = std::uint32_t(std::find_if(ring, ring + size, breaks) - ring);
  if (start == size) {
    // A closed offset starts where the boundary leaps farthest back along the line.
    Run whole{ring, size, 0, size};
    std::int64_t farthest = 0;
    for (std::uint32_t index = 0; index < size; ++index) {
      const std::int64_t step = std::int64_t(ring[(index + 1) % size].point) - ring[index].point;
      const std::int64_t leap = side == Part::Left ? step : -step;
      if (leap > farthest) farthest = leap, whole.first = index + 1;
    }
    if (std::any_of(ring, ring + size, [side](const Edge& edge) { return edge.part == side; })) add(whole);
    return;
  }
  Run run{ring, size, 0, 0};
  for (std::uint32_t index = start + 1; index <= start + size; ++index) {
    const Edge& edge = ring[index % size];
    if (edge.part == side) {
      if (run.count == 0) run.first = index;
      run.count = index - run.first + 1;
    } else if (breaks(edge) && run.count > 0) {
      add(run);
      run.count = 0;
    }
  }
}

/// The height of the line beside `point`, on the segment that starts at the input point `from`.
double zBeside(const Lines& lines, std::size_t line, std::size_t from, Vec2 point) {
  std::size_t to = from;
  while (to < lines.end(line) && lines.point(to) == lines.point(from)) ++to;
  from = to - 1;
  if (to == lines.end(line)) to = lines.begin(line);
  const Vec2 step = lines.point(to) - lines.point(from);
  const double along = dot(point - lines.point(from), step);
  const double share = along <= 0 ? 0 : along >= dot(step, step) ? 1 : along / dot(step, step);
  return lines.z(from) + (lines.z(to) - lines.z(from)) * share;
}

void addPoint(Polylines& result, Vec2 point, double z) {
  const double coords[] = {point.x, point.y, z};
  result.coords.append({coords, result.stride});
}

void endLine(Polylines& result) {
  result.offsets.push_back(std::uint32_t(result.coords.size() / result.stride));
}

/// About how far the line gets from its first point.
double extentOf(const Lines& lines, std::size_t line) {
  double extent = 0;
  for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) {
    const Vec2 step = lines.point(index) - lines.point(lines.begin(line));
    extent = std::max(extent, std::abs(step.x) + std::abs(step.y));
  }
  return extent;
}

}  // namespace

Result<Polylines> offset(const Lines& lines, double distance, const OutlineOptions& options) {
  if (const Failure failure = validate(lines)) return *failure;
  if (const Failure failure = validate(options)) return *failure;
  if (!inRange(distance)) return outOfRange(distance, "distance");

  const Part side = distance > 0 ? Part::Left : Part::Right;
  planar::ThickLines thick{lines, options, std::abs(distance)};
  thick.options.cap = Cap::Round;
  Polylines result{.offsets = {0}, .stride = lines.stride, .ranges = {0}};
  Array<Run> runs;
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    const double extent = extentOf(lines, line);
    const Vec2 start = extent > 0 ? lines.point(lines.begin(line)) : Vec2{};
    // The engine cannot tell a smaller distance from none.
    const double least = 0x1p-36 * extent + 0x1p-44 * (std::abs(start.x) + std::abs(start.y));
    if (extent > 0 && thick.radius <= least) {
      const std::size_t end = lines.end(line);
      for (std::size_t index = lines.begin(line); index < end; ++index)
        addPoint(result, lines.point(index), lines.z(index));
      if (options.isRing(lines, line) && lines.point(end - 1) != start)
        addPoint(result, start, lines.z(lines.begin(line)));
      endLine(result);
    } else if (extent > 0) {
      const Result<planar::Boundary> boundary = planar::boundaryOf(thick, line, side);
      if (!boundary) return boundary.error();
      const Array<std::uint32_t>& rings = boundary->ringOffsets;
      runs.clear();
      for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
        findRuns(&boundary->edges[rings[ring]], rings[ring + 1] - rings[ring], side, runs);
      }
      stableSort(runs.data(), runs.size(), [](const Run& a, const Run& b) { return a.order < b.order; });
      for (const Run& run : runs) {
        for (std::uint32_t step = 0; step <= run.count; ++step) {
          // The boundary runs against the line on its left.
          const std::uint32_t index = side == Part::Left ? run.count - step : step;
          const Vec2 point = run.edge(index).start;
          const Edge& source = run.edge(std::min(index, run.count - 1));
          addPoint(result, point, lines.stride == 3 ? zBeside(lines, line, source.point, point) : 0);
        }
        endLine(result);
      }
    }
    if (result.offsets.back() > limits::outputVertices)
      return limitExceeded("the result", "would pass 100 million vertices");
    result.ranges.push_back(std::uint32_t(result.offsets.size() - 1));
  }
  return result;
}

}  // namespace raystroke
