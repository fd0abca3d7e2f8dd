#include "geo/region.hpp"

#include <algorithm>

#include "geo/chart.hpp"
#include "geo/sphere.hpp"

namespace raystroke::geo {
namespace {

constexpr double overhang = 182;

/// The latitude of the pole on the smaller side of a path that goes round it.
double nearerPole(const Lines& traced) {
  double moment = 0;
  for (std::size_t index = 1; index < traced.pointCount(); ++index) {
    const Vec2 from = traced.point(index - 1);
    const Vec2 to = traced.point(index);
    moment += (to.x - from.x) * math::sin((from.y + to.y) / 2 * radiansPerDegree);
  }
  return moment * turnsOf(traced) >= 0 ? 90 : -90;
}

/// False for an edge that only closes a ring along a pole or beyond the antimeridian.
bool isRealBorder(Vec2 from, Vec2 to) {
  const bool beyond = std::min(from.x, to.x) > 181 || std::max(from.x, to.x) < -181;
  return !beyond && !(from.y == to.y && std::abs(from.y) == 90);
}

}  // namespace

Result<Polygons> regionOf(const Lines& paths, std::span<const PathKind> kinds, double gap) {
  Paths all, polygon, traced, cut;
  for (std::size_t path = 0; path < kinds.size(); ++path) {
    if (kinds[path] == PathKind::Line) continue;
    traced.clear();
    cut.clear();
    tracePath(traced, paths, path, true, gap);
    cutRing(cut, traced.view(), nearerPole(traced.view()), overhang);
    const Result<Polygons> inside = fill(cut.view(), FillRule::NonZero);
    if (!inside) return inside.error();
    polygon.append(inside->view().rings, kinds[path] == PathKind::Hole);
    if (path + 1 < kinds.size() && kinds[path + 1] == PathKind::Hole) continue;

    const Result<Polygons> holed = fill(polygon.view(), FillRule::Positive);
    if (!holed) return holed.error();
    all.append(holed->view().rings);
    polygon.clear();
  }
  return fill(all.view(), FillRule::Positive);
}

void addBorders(Paths& out, const Lines& rings, double gap) {
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    const std::size_t edges = rings.end(ring) - rings.begin(ring) - 1;
    const auto corner = [&](std::size_t index) { return rings.point(rings.begin(ring) + index % edges); };
    // Start after a break, if there is one, so that no line is cut in two where the ring closes.
    std::size_t start = 0;
    while (start < edges && isRealBorder(corner(start), corner(start + 1))) ++start;
    bool drawing = false;
    for (std::size_t index = start; index < start + edges; ++index) {
      const bool kept = isRealBorder(corner(index), corner(index + 1));
      if (kept && !drawing) out.add(corner(index));
      // Filling has merged each run of points along a parallel into one edge, which is no great circle.
      if (kept) {
        traceChartEdge(out, corner(index + 1), gap);
      } else {
        out.finish();
      }
      drawing = kept;
    }
    out.finish();
  }
}

}  // namespace raystroke::geo
