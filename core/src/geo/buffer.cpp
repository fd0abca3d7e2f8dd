#include <algorithm>

#include "geo/chart.hpp"
#include "geo/corridor.hpp"
#include "geo/nearby.hpp"
#include "geo/region.hpp"
#include "geo/sphere.hpp"
#include "math/checks.hpp"
#include "raystroke/geo_buffer.hpp"

namespace raystroke::geo {
namespace {

// In metres. Degrees in double precision resolve about 3 nanometres.
constexpr double finestTolerance = 1e-5;
constexpr double smallestRadius = 1e-4;
constexpr double toleranceWithoutRadius = 1;
/// Past this, corners and flat ends meet their own far side.
constexpr double largestCorneredRadius = 2.5e6;

Lines slice(const Lines& paths, std::size_t first, std::size_t count) {
  return {paths.coords, paths.offsets.subspan(first, count + 1), paths.stride};
}

Failure check(const Features& features) {
  const Lines& paths = features.paths;
  if (const Failure failure = validate(paths)) return failure;
  if (paths.offsets.size() != features.kinds.size() + 1)
    return invalidInput("kinds", "must have one item for each path");
  for (std::size_t path = 0; path < paths.lineCount(); ++path) {
    if (paths.begin(path) == paths.end(path)) return invalidInput("paths", "is empty", path);
    for (std::size_t index = paths.begin(path); index < paths.end(path); ++index) {
      const Vec2 place = paths.point(index);
      if (std::abs(place.y) > 90 || std::abs(place.x) > 36'000) {
        return invalidInput(
            "points", "is not on the globe: are the axes swapped, or the coordinates projected?", index);
      }
    }
  }
  for (std::size_t feature = 1; feature < features.offsets.size(); ++feature) {
    const std::size_t first = features.offsets[feature - 1];
    const std::size_t end = features.offsets[feature];
    if (end < first || end > features.kinds.size())
      return invalidInput("offsets", "is out of order or range", feature);
    for (std::size_t path = first; path < end; ++path) {
      const bool orphan = features.kinds[path] == PathKind::Hole &&
                          (path == first || features.kinds[path - 1] == PathKind::Line);
      if (orphan) return invalidInput("kinds", "is a hole without a shell", path);
    }
  }
  return std::nullopt;
}

/// An upper estimate of the vertices that it takes to follow the paths and their offsets.
double verticesNeeded(const Lines& paths, const Corridor& corridor) {
  const double radius = std::abs(corridor.radius);
  double total = 0;
  for (std::size_t path = 0; path < paths.lineCount(); ++path) {
    total += 8 * radius;
    for (std::size_t index = paths.begin(path) + 1; index < paths.end(path); ++index) {
      const Vec2 step = paths.point(index) - paths.point(index - 1);
      total += length(Vec2{wrapLongitude(step.x), step.y}) * radiansPerDegree;
    }
  }
  // Every stretch of a line brings arcs of its own.
  return total / std::sqrt(corridor.gap) * (1 + radius / std::sqrt(corridor.gap));
}

class FeatureBuffer {
 public:
  explicit FeatureBuffer(const Corridor& corridor) : corridor_(corridor) {}

  Result<Polygons> operator()(const Lines& paths, std::span<const PathKind> kinds) {
    if (auto covered = nearby_(paths, kinds, corridor_)) return std::move(*covered);

    const Result<Polygons> region = regionOf(paths, kinds, corridor_.gap);
    if (!region) return region.error();
    Paths cover;
    if (const Failure failure = addBorderBand(cover, region->view().rings)) return *failure;
    clipRings(cover, region->view().rings, false);
    for (std::size_t path = 0; path < kinds.size() && corridor_.radius > 0; ++path) {
      if (kinds[path] != PathKind::Line) continue;
      if (const Failure failure = addLine(cover, paths, path, corridor_)) return *failure;
    }
    return fill(cover.view(), FillRule::Positive);
  }

 private:
  Failure addLine(Paths& cover, const Lines& lines, std::size_t line, const Corridor& corridor) {
    static constexpr PathKind kind[] = {PathKind::Line};
    const auto covered = nearby_(slice(lines, line, 1), kind, corridor);
    if (!covered) return addCorridor(cover, lines, line, corridor);
    if (!*covered) return covered->error();
    cover.append((*covered)->view().rings);
    return std::nullopt;
  }

  /// The band along a region's edge: wound positively to grow the region, negatively to shrink it.
  Failure addBorderBand(Paths& cover, const Lines& region) {
    if (corridor_.radius == 0) return std::nullopt;
    Corridor widened = corridor_;
    widened.radius = std::abs(widened.radius);
    widened.options.side = BufferSide::Both;
    widened.options.outline.closed.reset();
    widened.options.outline.cap = widened.options.outline.join == Join::Round ? Cap::Round : Cap::Butt;
    Paths borders, band;
    addBorders(borders, region, widened.gap);
    for (std::size_t border = 0; border < borders.view().lineCount(); ++border) {
      if (const Failure failure = addLine(band, borders.view(), border, widened)) return failure;
    }
    cover.append(band.view(), corridor_.radius < 0);
    return std::nullopt;
  }

  Corridor corridor_;
  NearbyBuffer nearby_;
};

void append(Polygons& all, const Polygons& more) {
  const std::uint32_t points = all.ringOffsets.back();
  const std::uint32_t rings = all.polygonOffsets.back();
  all.coords.append(more.coords);
  for (std::size_t ring = 1; ring < more.ringOffsets.size(); ++ring)
    all.ringOffsets.push_back(points + more.ringOffsets[ring]);
  for (std::size_t polygon = 1; polygon < more.polygonOffsets.size(); ++polygon) {
    all.polygonOffsets.push_back(rings + more.polygonOffsets[polygon]);
  }
}

Corridor corridorFor(double radius, BufferOptions options, double steps) {
  if (std::abs(radius) < smallestRadius) radius = 0;
  const double arc = std::min(std::abs(radius), math::pi * earthRadius);
  // Slightly more than the sagitta of a side, so that rounding cannot add one.
  const double sagitta = arc * (1 - math::cos(math::pi / 4 / std::max(1.0, std::floor(steps)))) * (1 + 1e-6);
  const double wanted = options.outline.tolerance.value_or(radius == 0 ? toleranceWithoutRadius : sagitta);
  const double tolerance =
      std::clamp(wanted, finestTolerance, radius == 0 ? 1e5 : std::min(arc / 3, 2e6)) / earthRadius;
  // Five steps may each stray by the gap: tracing, projecting, measuring, unprojecting and tracing again.
  options.outline.tolerance = options.outline.tolerance ? tolerance * 0.75 : tolerance;
  options.dissolve = true;
  return {std::copysign(arc, radius) / earthRadius, tolerance * 0.05, options};
}

}  // namespace

Result<Polygons> buffer(const Features& features, double radius, const BufferOptions& options, double steps) {
  if (const Lines& paths = features.paths; paths.offsets.empty() && !validate(paths)) {
    const std::uint32_t oneLine[] = {0, std::uint32_t(paths.pointCount())};
    return buffer({{paths.coords, oneLine, paths.stride}, features.kinds, features.offsets}, radius, options,
                  steps);
  }
  if (!math::inRange(radius)) return math::outOfRange(radius, "radius");
  if (!(steps > 0)) return invalidInput("steps", "must be more than 0");
  if (const Failure failure = validate(options.outline)) return *failure;
  if (const Failure failure = check(features)) return *failure;

  const Corridor corridor = corridorFor(radius, options, steps);
  if (!corridor.isRound() && std::abs(radius) > largestCorneredRadius) {
    return invalidInput("radius",
                        "is over 2,500 km, where only round joins and caps on both sides have a meaning");
  }
  const Error tooMany =
      limitExceeded("the result", "would have over 100 million vertices; raise the tolerance");
  if (verticesNeeded(features.paths, corridor) > limits::outputVertices) return tooMany;

  Polygons all;
  all.ranges.push_back(0);
  FeatureBuffer bufferFeature(corridor);
  for (std::size_t feature = 1; feature < features.offsets.size(); ++feature) {
    const std::size_t first = features.offsets[feature - 1];
    if (const std::size_t count = features.offsets[feature] - first) {
      const Result<Polygons> covered =
          bufferFeature(slice(features.paths, first, count), features.kinds.subspan(first, count));
      if (!covered) return covered.error();
      append(all, *covered);
      if (all.ringOffsets.back() > limits::outputVertices) return tooMany;
    }
    all.ranges.push_back(all.polygonOffsets.size() - 1);
  }
  return all;
}

}  // namespace raystroke::geo
