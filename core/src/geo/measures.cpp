#include <algorithm>

#include "geo/region.hpp"
#include "planar/exact_writer.hpp"
#include "raystroke/geo_overlay.hpp"

namespace raystroke::geo {
namespace {

/// The mean of `valueAt(latitude)` along a straight edge of the chart, by Gauss and Legendre's three-point
/// rule.
double meanAlong(Vec2 from, Vec2 to, const auto& valueAt) {
  const Vec2 step = to - from;
  // Over less than a metre or so of latitude, the middle alone is right to the last digits that matter.
  if (std::abs(step.y) < 1e-5 && std::abs(step.x) < 0.1) return valueAt(from.y + step.y / 2);
  const int panels = 1 + int(std::abs(step.y) / 2 + std::abs(step.x) / 4);
  const double aside = std::sqrt(0.15) * step.y / panels;
  double sum = 0;
  for (int panel = 0; panel < panels; ++panel) {
    const double middle = from.y + step.y * (panel + 0.5) / panels;
    sum += 5 * valueAt(middle - aside) + 8 * valueAt(middle) + 5 * valueAt(middle + aside);
  }
  return sum / (18 * panels);
}

double straightLength(const Earth& earth, Vec2 from, Vec2 to) {
  return meanAlong(from, to, [&](double latitude) {
    const Vec2 degree = earth.degreeAt(latitude);
    return length(Vec2{(to.x - from.x) * degree.x, (to.y - from.y) * degree.y});
  });
}

/// By Green's theorem, for rings that are wound as results are.
double areaOf(const Earth& earth, const Lines& rings) {
  double sum = 0;
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    // Counting from the ring's own latitude keeps the terms as small as the ring.
    const double base = earth.areaBelow(rings.point(rings.begin(ring)).y);
    for (std::size_t index = rings.begin(ring) + 1; index < rings.end(ring); ++index) {
      const Vec2 from = rings.point(index - 1);
      const Vec2 to = rings.point(index);
      sum -= (to.x - from.x) *
             meanAlong(from, to, [&](double latitude) { return earth.areaBelow(latitude) - base; });
    }
  }
  return sum * radiansPerDegree;
}

double perimeterOf(const Earth& earth, const Feature& feature, std::size_t shell) {
  double sum = 0;
  for (std::size_t ring = shell; ring < feature.endOfPolygon(shell); ++ring) {
    Vec2 previous = feature.paths.point(feature.paths.end(ring) - 1);
    for (std::size_t index = feature.paths.begin(ring); index < feature.paths.end(ring); ++index) {
      sum += earth.between(previous, feature.paths.point(index)).length;
      previous = feature.paths.point(index);
    }
  }
  return sum;
}

}  // namespace

Result<double> totalArea(const Features& features, const EarthOptions& options) {
  if (const Failure failure = validate(features)) return *failure;
  const Earth earth(options.earth);
  const Edges edges = options.edgesOf(PathKind::Shell);
  const Feature all{features.paths, features.kinds};
  planar::Overlay overlay;
  planar::ExactWriter writer(chartGrid);
  writer.addInput(features.paths);
  const auto areaWithin = [&](std::size_t shell, double gap) -> Result<double> {
    if (!RegionReader(earth, edges, gap).resolve(all, shell, 180, overlay)) return planar::tooManyCrossings;
    Polygons region;
    if (const Failure failure = writer.append(overlay, region)) return *failure;
    return areaOf(earth, region.view().rings);
  };

  double sum = 0;
  for (std::size_t shell = 0; shell < features.kinds.size(); ++shell) {
    if (features.kinds[shell] != PathKind::Shell) continue;
    const double perimeter = edges == Edges::Geodesic ? perimeterOf(earth, all, shell) : 0;
    Result<double> found = areaWithin(shell, 1e-5 * perimeter + 1e-15);
    // Chords that stray by a gap change the area by less than the gap times the perimeter.
    if (found && perimeter > 0)
      found = areaWithin(shell, std::max(1e-7 * *found / perimeter, 1e-11 * perimeter) + 1e-15);
    if (!found) return found;
    sum += *found;
  }
  return sum * earthRadius * earthRadius;
}

Result<double> totalLength(const Features& features, const EarthOptions& options) {
  if (const Failure failure = validate(features)) return *failure;
  const Earth earth(options.earth);
  Array<Vec2> points;
  double sum = 0;
  for (std::size_t path = 0; path < features.kinds.size(); ++path) {
    const bool isRing = features.kinds[path] != PathKind::Line;
    const bool isStraight = options.edgesOf(features.kinds[path]) == Edges::Straight;
    unwrap(points, features.paths, path, isRing, isRing || isStraight);
    for (std::size_t index = 1; index < points.size(); ++index) {
      const Vec2 from = points[index - 1];
      const Vec2 to = points[index];
      sum += isStraight || std::abs(to.x - from.x) == 360 ? straightLength(earth, from, to)
                                                          : earth.between(from, to).length;
    }
  }
  return sum * earthRadius;
}

}  // namespace raystroke::geo
