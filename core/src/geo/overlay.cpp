#include <algorithm>

#include "geo/region.hpp"
#include "planar/exact_writer.hpp"
#include "planar/line_clipper.hpp"
#include "planar/mask.hpp"
#include "raystroke/geo_overlay.hpp"
#include "raystroke/limits.hpp"

namespace raystroke::geo {
namespace {

using planar::tooManyCrossings;

/// Reads features onto the chart, and writes results with their vertices as they were given.
class ChartOverlay {
 public:
  planar::Overlay overlay;
  planar::ExactWriter writer{chartGrid};

  bool load(const Feature& feature, planar::Operand& operand) {
    writer.addInput(feature.paths);
    for (std::size_t path = 0; path < feature.kinds.size(); ++path) {
      if (feature.kinds[path] != PathKind::Shell) continue;
      if (!regions_.resolve(feature, path, 180, overlay)) return false;
      operand.add(overlay.result());
    }
    return true;
  }

 private:
  Earth earth_{EarthModel::Sphere};
  RegionReader regions_{earth_, Edges::Straight, 0};
};

/// Whether some of a feature may lie in the mask. One that goes over the antimeridian always may.
bool mayMeet(const planar::Mask& mask, const Feature& feature) {
  planar::Bounds bounds;
  const Lines& paths = feature.paths;
  for (std::size_t index = paths.begin(0); index < paths.end(paths.lineCount() - 1); ++index)
    bounds.add(paths.point(index));
  if (bounds.min.x < -180 || bounds.max.x > 180 || bounds.max.x - bounds.min.x > 180) return true;
  return mask.mayMeet({chartGrid.toSteps(bounds.min), chartGrid.toSteps(bounds.max)});
}

/// A line as pieces within longitudes -180 to 180, with its z.
Polylines cutAtAntimeridian(const Lines& lines, std::size_t line) {
  Array<Vec2> places;
  for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) {
    places.push_back({wrapLongitude(lines.point(index).x), lines.point(index).y});
  }
  Polylines pieces{.offsets = {0}, .stride = lines.stride};
  const auto add = [&](Vec2 place, double z) {
    const double coords[] = {place.x, place.y, z};
    pieces.coords.append({coords, pieces.stride});
  };
  const auto finish = [&] {
    // Where the line has a point on the antimeridian, the cut there leaves a piece of no length.
    const std::size_t start = pieces.offsets.back() * pieces.stride;
    const Lines piece{std::span(pieces.coords).subspan(start), {}, pieces.stride};
    const bool isStub =
        piece.pointCount() == 2 && piece.point(0) == piece.point(1) && std::abs(piece.point(0).x) == 180;
    if (isStub) return pieces.coords.resize(start);
    pieces.offsets.push_back(std::uint32_t(pieces.coords.size() / pieces.stride));
  };
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Vec2 to = places[index];
    const double z = lines.z(lines.begin(line) + index);
    if (index > 0 && std::abs(to.x - places[index - 1].x) > 180 && !isFullTurn(places, index - 1, false)) {
      const Vec2 from = places[index - 1];
      const double fromZ = lines.z(lines.begin(line) + index - 1);
      const double seam = std::copysign(180, from.x);
      const double span = beside(from, to).x - from.x;
      const double share = span == 0 ? 0 : (seam - from.x) / span;
      const double latitude = share == 1 ? to.y : from.y + (to.y - from.y) * share;
      add({seam, latitude}, fromZ + (z - fromZ) * share);
      finish();
      add({-seam, latitude}, fromZ + (z - fromZ) * share);
    }
    add(to, z);
  }
  finish();
  return pieces;
}

void clipLine(planar::LineClipper& clipper, const Lines& lines, std::size_t line, Keep keep, Polylines& out) {
  const Vec2 place = lines.point(lines.begin(line));
  if (lines.end(line) - lines.begin(line) == 1 && std::abs(wrapLongitude(place.x)) == 180) {
    // It is on both edges of the chart, and inside if it is inside on either.
    const double copies[] = {180,  place.y, lines.z(lines.begin(line)),
                             -180, place.y, lines.z(lines.begin(line))};
    const bool keepsEast = clipper.keeps({180, place.y});
    const bool usesEast = keepsEast == (keep == Keep::Inside);
    return clipper.clip({std::span(copies).subspan(usesEast ? 0 : 3, lines.stride), {}, lines.stride}, 0,
                        out);
  }
  const Polylines pieces = cutAtAntimeridian(lines, line);
  for (std::size_t piece = 0; piece + 1 < pieces.offsets.size(); ++piece)
    clipper.clip(pieces.view(), piece, out);
}

}  // namespace

Result<Polygons> overlay(const Features& features, Operation operation) {
  if (const Failure failure = validate(features)) return *failure;
  ChartOverlay chart;
  planar::Operand first, others;
  const std::size_t count = featureCount(features);
  // A union or a difference can take all the others at once.
  const bool takesTurns = operation == Operation::Intersection || operation == Operation::Xor;
  for (std::size_t index = 0; index < count; ++index) {
    if (!chart.load(featureOf(features, index), index == 0 ? first : others)) return tooManyCrossings;
    if (!takesTurns || index == 0 || index + 1 == count) continue;
    if (!combine(first, others, operation, chart.overlay)) return tooManyCrossings;
    first.clear();
    others.clear();
    first.add(chart.overlay.result());
  }
  if (!combine(first, others, count > 1 ? operation : Operation::Union, chart.overlay))
    return tooManyCrossings;
  Polygons result;
  if (const Failure failure = chart.writer.append(chart.overlay, result)) return *failure;
  return result;
}

Result<Clipped> clip(const Features& features, const Features& mask, Keep keep) {
  if (const Failure failure = validate(features)) return *failure;
  if (const Failure failure = validate(mask)) return *failure;
  ChartOverlay chart;
  planar::Operand operand;
  if (!chart.load({mask.paths, mask.kinds}, operand) || !operand.dissolve(chart.overlay))
    return tooManyCrossings;
  planar::Mask region(chart.overlay.result());
  Polygons outline;
  if (std::ranges::find(features.kinds, PathKind::Line) != features.kinds.end()) {
    if (const Failure failure = chart.writer.append(chart.overlay, outline)) return *failure;
  }
  planar::LineClipper clipper(outline, 2 * chartGrid.step, keep);

  Clipped result{{.ranges = {0}}, {.offsets = {0}, .stride = features.paths.stride, .ranges = {0}}};
  for (std::size_t path = 0; path < features.kinds.size(); ++path) {
    if (features.kinds[path] == PathKind::Line) clipLine(clipper, features.paths, path, keep, result.lines);
    if (result.lines.offsets.back() > limits::outputVertices) return planar::tooManyVertices;
    result.lines.ranges.push_back(std::uint32_t(result.lines.offsets.size() - 1));
  }
  const Operation operation = keep == Keep::Inside ? Operation::Intersection : Operation::Difference;
  for (std::size_t index = 0; index < featureCount(features); ++index) {
    const Feature feature = featureOf(features, index);
    const bool hasArea = std::ranges::find(feature.kinds, PathKind::Shell) != feature.kinds.end();
    if (hasArea && (keep == Keep::Outside || mayMeet(region, feature))) {
      operand.clear();
      if (!chart.load(feature, operand) || (operand.count() > 1 && !operand.dissolve(chart.overlay)) ||
          !region.apply(operation, chart.overlay)) {
        return tooManyCrossings;
      }
      if (const Failure failure = chart.writer.append(chart.overlay, result.polygons)) return *failure;
    }
    result.polygons.ranges.push_back(std::uint32_t(result.polygons.polygonOffsets.size() - 1));
  }
  return result;
}

}  // namespace raystroke::geo
