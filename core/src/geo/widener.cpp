#include "geo/widener.hpp"

#include <algorithm>

#include "planar/collapsed_parts.hpp"

namespace raystroke::geo {
namespace {

/// One overlay of more points than this does not fit in the wasm's heap.
constexpr double mostPoints = 2e7;

std::span<const Vec2> pointsOf(const Lines& lines, std::size_t line) {
  return {reinterpret_cast<const Vec2*>(lines.coords.data()) + lines.begin(line),
          lines.end(line) - lines.begin(line)};
}

/// Adds polygons, without the shells or the holes that are artefacts of that width.
void append(Polygons& all, const Polygons& more, double shellWidth, double holeWidth) {
  const Lines rings = more.view().rings;
  for (std::size_t polygon = 0; polygon < more.view().polygonCount(); ++polygon) {
    const std::uint32_t shell = more.polygonOffsets[polygon];
    if (isArtefact(pointsOf(rings, shell), shellWidth)) continue;
    for (std::uint32_t ring = shell; ring < more.polygonOffsets[polygon + 1]; ++ring) {
      if (ring > shell && isArtefact(pointsOf(rings, ring), holeWidth)) continue;
      all.coords.append(
          rings.coords.subspan(2 * rings.begin(ring), 2 * (rings.end(ring) - rings.begin(ring))));
      all.ringOffsets.push_back(std::uint32_t(all.coords.size() / 2));
    }
    all.polygonOffsets.push_back(std::uint32_t(all.ringOffsets.size() - 1));
  }
}

void clear(Polygons& polygons) {
  polygons.coords.clear();
  polygons.ringOffsets.resize(1);
  polygons.polygonOffsets.resize(1);
}

}  // namespace

bool isArtefact(std::span<const Vec2> ring, double width) {
  const Vec2 degree = Vec2{math::cos(ring[0].y * radiansPerDegree), 1} * radiansPerDegree;
  double twiceArea = 0;
  double perimeter = 0;
  Vec2 previous{};
  for (const Vec2 place : ring) {
    const Vec2 point{(place.x - ring[0].x) * degree.x, (place.y - ring[0].y) * degree.y};
    twiceArea += cross(previous, point);
    perimeter += length(point - previous);
    if (perimeter > 256 * width) return false;
    previous = point;
  }
  return std::abs(twiceArea) < width * perimeter;
}

Widener::Widener(const EarthOptions& options, const Width& width, bool shrinks, BufferSide side)
    : options_(options),
      earth_(options.earth),
      width_(width),
      shrinks_(shrinks),
      side_(side),
      regions_(earth_, options.edgesOf(PathKind::Shell), width.gap),
      track_(earth_),
      tracer_(track_) {}

Failure Widener::addBuffer(const Feature& feature, Polygons& out) {
  clear(parts_);
  sources_ = 0;
  const bool grows = !shrinks_ && width_.radius > 0;
  if (width_.radius + width_.gap >= earth_.halfTurn()) {
    addWorld(overlay_.begin(), false);
    if (grows && overlay_.resolve(planar::Rule::Positive))
      writer_.append(overlay_.result(), chartGrid, {}, out);
    return std::nullopt;
  }
  if (const Failure failure = addPolygons(feature)) return failure;
  if (const Failure failure = grows ? addLines(feature) : std::nullopt) return failure;
  if (sources_ > 1) {
    if (!overlay_.unite(planar::GridPolygons(parts_, chartGrid), planar::Rule::Positive))
      return planar::tooManyCrossings;
    clear(parts_);
    keepResult();
  }
  // No chord is farther from its arc than those of a square.
  const double artefactWidth =
      width_.outline.join == Join::Round ? std::min(*width_.outline.tolerance, 0.3 * width_.radius) / 2 : 0;
  append(out, parts_, shrinks_ ? artefactWidth : 0, shrinks_ ? 0 : artefactWidth);
  return std::nullopt;
}

void Widener::keepResult() {
  writer_.append(overlay_.result(), chartGrid, {}, parts_);
  ++sources_;
}

void Widener::startTrack(const Width& width, bool shortEdges) {
  track_.reset(width, shortEdges);
  trackPoints_ = 0;
}

Failure Widener::addToTrack(std::span<const Vec2> points, Edges edges, bool closed) {
  double span = 0;
  for (std::size_t index = 1; index < points.size(); ++index)
    span += length(points[index] - points[index - 1]);
  span *= radiansPerDegree;
  // A curve of length l that bends by b on the chart takes about l sqrt(b / (4 gap)) points.
  const double radius = width_.radius;
  const double curved = 2 * span * std::sqrt(edges == Edges::Geodesic ? 2 : 2 * radius) +
                        2 * math::pi * radius * std::sqrt(2.0);
  const double pointsOfCaps = span / track_.longestRun() * 2 * math::pi * std::sqrt(radius / width_.gap);
  trackPoints_ += curved / std::sqrt(4 * width_.gap) + (radius > 3 ? pointsOfCaps : 0);
  if (trackPoints_ > mostPoints) return tooFine;
  track_.addPath(points, edges, closed);
  return std::nullopt;
}

Failure Widener::resolveTrack(Outline::Purpose purpose) {
  const planar::Pen pen(track_.width().outline, width_.radius, 0);
  if (!pen.fitsJoins(track_.turning()) || !pen.fitsCaps(track_.paths().size())) return tooFine;
  return overlay_.unite(Outline(track_, pen, tracer_, purpose), planar::Rule::Positive)
             ? Failure()
             : planar::tooManyCrossings;
}

Failure Widener::addTrack(Outline::Purpose purpose) {
  if (track_.paths().empty()) return std::nullopt;
  if (const Failure failure = resolveTrack(purpose)) return failure;
  keepResult();
  return std::nullopt;
}

Failure Widener::addLines(const Feature& feature) {
  Width width = width_;
  width.rightOnly = side_ != BufferSide::Both;
  startTrack(width, width.rightOnly);
  const Edges edges = options_.edgesOf(PathKind::Line);
  for (std::size_t path = 0; path < feature.kinds.size(); ++path) {
    if (feature.kinds[path] != PathKind::Line) continue;
    const bool closed = width.outline.isRing(feature.paths, path);
    unwrap(points_, feature.paths, path, closed, edges == Edges::Straight);
    if (side_ == BufferSide::Left) std::ranges::reverse(points_);
    if (const Failure failure = addToTrack(points_, edges, closed)) return failure;
  }
  return addTrack(width.rightOnly ? Outline::Purpose::Side : Outline::Purpose::Area);
}

Failure Widener::addPolygons(const Feature& feature) {
  if (std::ranges::find(feature.kinds, PathKind::Shell) == feature.kinds.end()) return std::nullopt;
  const Array<std::uint32_t> groups = groupsAcrossAntimeridian(feature);
  // Most shells are a group by themselves; the rest follow their group's first in a list.
  Array<std::uint32_t> next(groups.size(), planar::none);
  for (std::uint32_t shell = groups.size(); shell-- > 0;) {
    if (groups[shell] != shell) next[shell] = std::exchange(next[groups[shell]], shell);
  }

  Polygons region;
  Paths collapsed;
  for (std::uint32_t first = 0; first < groups.size(); ++first) {
    if (feature.kinds[first] != PathKind::Shell || groups[first] != first) continue;
    clear(region);
    for (std::uint32_t shell = first; shell != planar::none; shell = next[shell]) {
      if (!regions_.resolve(feature, shell, RegionReader::overhang, overlay_))
        return planar::tooManyCrossings;
      const std::size_t before = region.coords.size();
      writer_.append(overlay_.result(), chartGrid, {}, region);
      if (!shrinks_) regions_.addCollapsedParts(collapsed, region.coords.size() == before);
    }
    if (next[first] != planar::none) {
      if (!overlay_.unite(planar::GridPolygons(region, chartGrid), planar::Rule::Positive))
        return planar::tooManyCrossings;
      clear(region);
      writer_.append(overlay_.result(), chartGrid, {}, region);
    }
    if (const Failure failure = moveBoundary(region)) return failure;
  }
  return width_.radius > 0 ? addCollapsed(collapsed.view()) : std::nullopt;
}

/// Adds a band along the outside of a region's borders, or takes one from the inside. A round band may lie on
/// both sides, which has no crossing spokes.
Failure Widener::moveBoundary(const Polygons& region) {
  Width width = width_;
  width.rightOnly = width.outline.join != Join::Round;
  width.outline.cap = width.rightOnly ? Cap::Butt : Cap::Round;
  startTrack(width, false);
  Paths borders;
  if (width.radius > 0) addBorders(borders, region.view().rings);
  for (std::size_t border = 0; border < borders.view().lineCount(); ++border) {
    points_.clear();
    points_.append(pointsOf(borders.view(), border));
    if (shrinks_) std::ranges::reverse(points_);
    if (const Failure failure = addToTrack(points_, Edges::Straight, points_.front() == points_.back()))
      return failure;
  }
  planar::Graph band;
  if (!track_.paths().empty()) {
    if (const Failure failure = resolveTrack(Outline::Purpose::Area)) return failure;
    band.append(overlay_.result());
  }
  if (shrinks_) band.reverse();
  clipRings(band, region.view().rings);
  overlay_.begin() = std::move(band);
  if (!overlay_.resolve(planar::Rule::Positive)) return planar::tooManyCrossings;
  keepResult();
  return std::nullopt;
}

Failure Widener::addCollapsed(const Lines& lines) {
  for (const bool arePoints : {false, true}) {
    Width width = width_;
    width.outline = planar::collapsedOutline(width.outline, arePoints);
    startTrack(width, false);
    for (std::size_t line = 0; line < lines.lineCount(); ++line) {
      const std::span<const Vec2> points = pointsOf(lines, line);
      if ((points.size() == 1) != arePoints) continue;
      if (const Failure failure = addToTrack(points, Edges::Straight, false)) return failure;
    }
    if (const Failure failure = addTrack(Outline::Purpose::Area)) return failure;
  }
  return std::nullopt;
}

}  // namespace raystroke::geo
