// An offset is the part of a buffer's boundary that one side of the line drew.

#include "raystroke/offset.hpp"

#include <algorithm>

#include "math/checks.hpp"
#include "stroke/boundary_runs.hpp"

namespace raystroke::detail::stroke {

namespace {

using planar::Part;

bool liesWithin(const Run& run, Vec2 center, double radius) {
  for (std::uint32_t index = 0; index <= run.count; ++index) {
    if (length(run.edge(index).start - center) >= radius) return false;
  }
  return true;
}

/// A ring wholly within `radius` of a corner is no offset, but a chink that bevels or chords left open.
bool isChink(const Run& run, const Lines& lines, double radius) {
  for (std::uint32_t index = 0; run.count == run.ringSize && index < run.count; ++index) {
    if (liesWithin(run, lines.point(run.edge(index).point), radius)) return true;
  }
  return false;
}

/// The nearest place to a point on one segment.
struct Foot {
  std::size_t from, to;
  double share;
};

/// `from` is the input point that starts the segment, or the first repeat of it.
Foot footOf(Vec2 point, const Lines& lines, std::size_t line, std::size_t from) {
  const Vec2 start = lines.point(from);
  while (from + 1 < lines.end(line) && lines.point(from + 1) == start) ++from;
  const std::size_t to = from + 1 < lines.end(line) ? from + 1 : lines.begin(line);
  const Vec2 step = lines.point(to) - start;
  const double along = dot(point - start, step);
  return {from, to, along <= 0 ? 0 : along >= dot(step, step) ? 1 : along / dot(step, step)};
}

/// A miter can poke through another stretch of the line. What shows beyond it runs beside no segment.
bool isStrayTip(const Run& run, const Lines& lines, std::size_t line) {
  for (std::uint32_t index = 0; index < run.count; ++index) {
    const auto shareAt = [&](std::uint32_t end) {
      return footOf(run.edge(end).start, lines, line, run.edge(index).point).share;
    };
    if (shareAt(index) != shareAt(index + 1)) return false;
  }
  return true;
}

void addPoint(Polylines& result, Vec2 point, double z) {
  const double coords[] = {point.x, point.y, z};
  result.coords.append({coords, result.stride});
}

void endPiece(Polylines& result) {
  result.offsets.push_back(std::uint32_t(result.coords.size() / result.stride));
}

Failure addOffset(const planar::ThickLines& thick, std::size_t line, Part side, Polylines& result) {
  const Lines& lines = thick.lines;
  const std::size_t begin = lines.begin(line);
  const std::size_t end = lines.end(line);
  double extent = 0;
  for (std::size_t index = begin; index < end; ++index)
    extent = std::max(extent, length(lines.point(index) - lines.point(begin)));
  if (extent == 0) return std::nullopt;

  // Anything smaller is lost in the engine's rounding.
  const double finest = 0x1p-36 * (extent + thick.radius) + 0x1p-44 * length(lines.point(begin));
  if (thick.radius <= finest) {
    const bool closeIt = thick.options.isRing(lines, line) && lines.point(end - 1) != lines.point(begin);
    for (std::size_t index = begin; index < end + closeIt; ++index) {
      const std::size_t source = index < end ? index : begin;
      addPoint(result, lines.point(source), lines.z(source));
    }
    endPiece(result);
    return std::nullopt;
  }

  const Result<planar::Boundary> boundary = planar::boundaryOf(thick, line, side);
  if (!boundary) return boundary.error();
  for (const Run& run : runsOf(*boundary, side)) {
    if (liesWithin(run, run.edge(0).start, 16 * finest) || isChink(run, lines, thick.radius - finest))
      continue;
    if (thick.options.join == Join::Miter && isStrayTip(run, lines, line)) continue;
    for (std::uint32_t step = 0; step <= run.count; ++step) {
      // The boundary runs against the line on its left.
      const std::uint32_t index = side == Part::Left ? run.count - step : step;
      const Vec2 point = run.edge(index).start;
      const auto [from, to, share] =
          footOf(point, lines, line, run.edge(std::min(index, run.count - 1)).point);
      addPoint(result, point, lines.z(from) + (lines.z(to) - lines.z(from)) * share);
    }
    endPiece(result);
  }
  return std::nullopt;
}

}  // namespace

}  // namespace raystroke::detail::stroke

namespace raystroke {

Result<Polylines> offset(const Lines& lines, double distance, const OutlineOptions& options) {
  if (const Failure failure = validate(lines)) return *failure;
  if (const Failure failure = validate(options)) return *failure;
  if (!math::inRange(distance)) return math::outOfRange(distance, "distance");

  planar::ThickLines thick{lines, options, std::abs(distance)};
  thick.options.cap = Cap::Round;
  const planar::Part side = distance > 0 ? planar::Part::Left : planar::Part::Right;
  Polylines result{.offsets = {0}, .stride = lines.stride, .ranges = {0}};
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    if (const Failure failure = detail::stroke::addOffset(thick, line, side, result)) return *failure;
    if (result.offsets.back() > limits::outputVertices)
      return limitExceeded("the result", "would pass 100 million vertices");
    result.ranges.push_back(std::uint32_t(result.offsets.size() - 1));
  }
  return result;
}

}  // namespace raystroke
