// As in the plane, an offset is the part of a buffer's boundary that one side of the line drew.

#include <algorithm>

#include "geo/widener.hpp"
#include "raystroke/geo_overlay.hpp"
#include "stroke/boundary_runs.hpp"

namespace raystroke::geo {
namespace {

using detail::stroke::Run;
using planar::Part;

void addLine(Polylines& out, std::span<const Vec2> points) {
  out.coords.append(detail::coordsOf(points));
  out.offsets.push_back(std::uint32_t(out.coords.size() / 2));
}

/// Edges along the antimeridian and the poles are cuts of the chart, and no side of a line.
void markCuts(planar::Boundary& boundary) {
  for (std::size_t ring = 0; ring + 1 < boundary.ringOffsets.size(); ++ring) {
    const std::uint32_t first = boundary.ringOffsets[ring];
    const std::uint32_t end = boundary.ringOffsets[ring + 1];
    for (std::uint32_t index = first; index < end; ++index) {
      const Vec2 from = boundary.edges[index].start;
      const Vec2 to = boundary.edges[index + 1 < end ? index + 1 : first].start;
      const bool isCut =
          (from.x == to.x && std::abs(from.x) == 180) || (from.y == to.y && std::abs(from.y) == 90);
      if (isCut) boundary.edges[index].part = Part::Cap;
    }
  }
}

/// The antimeridian may cut one segment's side into runs, which then tie. Each goes after the one it
/// continues.
void orderAcrossCuts(std::span<Run> runs) {
  const auto continues = [](const Run& run, const Run& before) {
    const Vec2 start = run.edge(0).start, end = before.edge(before.count).start;
    return &run != &before && std::abs(start.x) == 180 && start.x == -end.x && start.y == end.y;
  };
  for (auto first = runs.begin(); first != runs.end(); ++first) {
    const auto tiesEnd =
        std::find_if(first, runs.end(), [&](const Run& run) { return run.order != first->order; });
    const auto leading = std::find_if(first, tiesEnd, [&](const Run& run) {
      return std::none_of(first, tiesEnd, [&](const Run& other) { return continues(run, other); });
    });
    if (leading != tiesEnd) std::rotate(first, leading, leading + 1);
  }
}

}  // namespace

Failure Widener::addOffset(const Feature& feature, std::size_t path, Polylines& out) {
  const PathKind kind = feature.kinds[path];
  const Edges edges = options_.edgesOf(kind);
  const bool closed = kind != PathKind::Line || width_.outline.isRing(feature.paths, path);
  unwrap(points_, feature.paths, path, closed, edges == Edges::Straight || kind != PathKind::Line);
  if (points_.size() < 2 || width_.radius + width_.gap >= earth_.halfTurn()) return std::nullopt;
  if (width_.radius == 0) {
    for (Vec2& point : points_) point.x = wrapLongitude(point.x);
    addLine(out, points_);
    return std::nullopt;
  }
  const bool isLeft = side_ == BufferSide::Left;
  if (isLeft) std::ranges::reverse(points_);
  startTrack(width_, false);
  if (const Failure failure = addToTrack(points_, edges, closed)) return failure;
  if (track_.vertices().size() < 2) return std::nullopt;
  if (const Failure failure = resolveTrack(Outline::Purpose::Offset)) return failure;

  planar::Boundary boundary = planar::boundaryOf(overlay_.result(), chartGrid);
  markCuts(boundary);
  Array<Run> runs = detail::stroke::runsOf(boundary, Part::Right);
  orderAcrossCuts(runs);
  if (isLeft) std::ranges::reverse(runs);
  for (const Run& run : runs) {
    points_.clear();
    for (std::uint32_t index = 0; index <= run.count; ++index)
      points_.push_back(run.edge(isLeft ? run.count - index : index).start);
    // Chords leave chinks between arcs, and scraps where a side all but meets another.
    const double tolerance = *width_.outline.tolerance;
    const auto isNearStart = [&](Vec2 place) { return earth_.between(points_[0], place).length < tolerance; };
    const bool isChink = run.count == run.ringSize && isArtefact(points_, tolerance / 2);
    const bool isScrap = runs.size() > 1 && std::ranges::all_of(points_, isNearStart);
    if (!isChink && !isScrap) addLine(out, points_);
  }
  return std::nullopt;
}

Result<Polylines> offset(const Features& features, double distance, std::optional<double> tolerance,
                         const EarthOptions& earth) {
  const Result<Width> width = widthFor(distance, "distance", {{.tolerance = tolerance}}, 8, earth.earth);
  if (!width) return width.error();
  if (const Failure failure = validate(features)) return *failure;

  Polylines all{.offsets = {0}, .ranges = {0}};
  Widener widener(earth, *width, false, distance > 0 ? BufferSide::Left : BufferSide::Right);
  for (std::size_t path = 0; path < features.kinds.size(); ++path) {
    if (const Failure failure = widener.addOffset({features.paths, features.kinds}, path, all))
      return *failure;
    if (all.offsets.back() > limits::outputVertices) return tooFine;
    all.ranges.push_back(std::uint32_t(all.offsets.size() - 1));
  }
  return all;
}

}  // namespace raystroke::geo
