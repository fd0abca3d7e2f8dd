#include "geo/nearby.hpp"

#include <algorithm>

#include "geo/chart.hpp"
#include "geo/sphere.hpp"

namespace raystroke::geo {

std::optional<Result<Polygons>> NearbyBuffer::operator()(const Lines& paths, std::span<const PathKind> kinds,
                                                         const Corridor& corridor) {
  const bool areas = kinds[0] != PathKind::Line;
  traced_.clear();
  polygonOffsets_.clear();
  for (std::size_t path = 0; path < kinds.size(); ++path) {
    if ((kinds[path] != PathKind::Line) != areas) return std::nullopt;
    if (kinds[path] == PathKind::Shell) polygonOffsets_.push_back(path);
    tracePath(traced_, paths, path, areas || corridor.options.outline.closed == true, corridor.gap);
  }
  polygonOffsets_.push_back(kinds.size());

  const std::span<double> coords = traced_.coords();
  Vec2 low{coords[0], coords[1]};
  Vec2 high = low;
  for (std::size_t index = 2; index < coords.size(); index += 2) {
    low = {std::min(low.x, coords[index]), std::min(low.y, coords[index + 1])};
    high = {std::max(high.x, coords[index]), std::max(high.y, coords[index + 1])};
  }
  const Vec2 centre = (low + high) / 2;
  const double radius = std::abs(corridor.radius);
  const double reach = radius * (corridor.options.outline.join == Join::Miter
                                     ? std::max(1.5, corridor.options.outline.miterLimit)
                                     : 1.5);
  const double rise = (high.y - centre.y) * radiansPerDegree + reach;
  const double highest = std::abs(centre.y) * radiansPerDegree + rise;
  // A degree of longitude is as long as at the centre, give or take tan(latitude) * rise of it.
  const Vec2 polar = math::unitVector(highest);
  if (highest > 1.5 || radius * rise * polar.y > 2 * corridor.gap * polar.x) return std::nullopt;
  if (std::max(-low.x, high.x) + reach / polar.x / radiansPerDegree >= 180) return std::nullopt;

  const Vec2 scale = Vec2{math::cos(centre.y * radiansPerDegree), 1} * radiansPerDegree;
  for (std::size_t index = 0; index < coords.size(); index += 2) {
    coords[index] = (coords[index] - centre.x) * scale.x;
    coords[index + 1] = (coords[index + 1] - centre.y) * scale.y;
  }
  Result<Polygons> covered = areas ? raystroke::buffer(PolygonsView{traced_.view(), polygonOffsets_},
                                                       corridor.radius, corridor.options)
                                   : raystroke::buffer(traced_.view(), corridor.radius, corridor.options);
  for (std::size_t index = 0; covered && index < covered->coords.size(); index += 2) {
    covered->coords[index] = centre.x + covered->coords[index] / scale.x;
    covered->coords[index + 1] = centre.y + covered->coords[index + 1] / scale.y;
  }
  if (!covered) return covered;
  // Rounding to degrees can make the sides of a very thin slit cross, so repair the rings once more.
  return fill(covered->view().rings, FillRule::Positive);
}

}  // namespace raystroke::geo
