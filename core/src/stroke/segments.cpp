#include "math/observe.hpp"
#include "stroke/corner.hpp"
#include "stroke/piece_stroker.hpp"

namespace raystroke::detail::stroke {

PieceStroker::PieceStroker(TriangleWriter& writer, const StrokeOptions& options)
    : writer_(writer),
      outline_(options.outline()),
      hullOfDiscs_(!options.widths.empty() && options.join == Join::Round && options.cap == Cap::Round) {}

void PieceStroker::stroke(const Path& path) {
  const std::span<const Station> stations = path.stations;
  double widest = 0;
  bool tapers = false;
  for (const Station& station : stations) {
    if (station.radius > widest) widest = station.radius;
    tapers |= station.radius != stations[0].radius;
  }
  if (widest == 0) return;
  // The default tolerance is a share of the radius, so it gives the same angles at every width.
  if (radius_ == 0 || (widest != radius_ && outline_.tolerance)) {
    radius_ = widest;
    if (outline_.join == Join::Round || outline_.cap == Cap::Round) arcs_ = ArcSteps(outline_, radius_);
    leastMiterOpenness_ = leastMiterOpenness(outline_, radius_);
  }
  if (stations.size() == 1) return point(stations[0]);

  const auto ribsAt = [&](std::size_t index) {
    const Station* before = index > 0 ? &stations[index - 1] : path.ring ? &stations.back() : nullptr;
    const Station* after = index + 1 < stations.size() ? &stations[index + 1]
                           : path.ring                 ? stations.data()
                                                       : nullptr;
    if (hullOfDiscs_ && tapers) return discJoin(before, stations[index], after);
    if (before && after) return join(*before, stations[index], *after);
    const Rib rib = cappedRib(stations[index], after == nullptr);
    return Ribs{rib, rib};
  };
  Rib start = ribsAt(0).out;
  for (std::size_t index = 1; index < stations.size(); ++index) {
    const Ribs ribs = ribsAt(index);
    body(stations[index - 1], stations[index], start, ribs.in);
    start = ribs.out;
  }
}

Vertex PieceStroker::edgeVertex(const Station& station, Vertex center, Vec2 normal) {
  return station.radius == 0 ? center : writer_.vertex(station, normal);
}

void PieceStroker::body(const Station& from, const Station& to, Rib start, Rib end) {
  const bool swallowed = start.left == start.right && end.left == end.right;
  if (to.distance <= from.distance || swallowed) return;
  // A rib with no centre lends a corner instead, and the triangle that this flattens is left out.
  const Vertex tail = start.center == noVertex ? start.right : start.center;
  const Vertex head = end.center == noVertex ? end.left : end.center;
  writer_.fan(tail, {start.right, end.right, head, end.left, start.left});
  RAYSTROKE_OBSERVE("stroke.segment", from.point, to.point, leftOf(from.direction), from.radius, to.radius);
}

/// Fills an arc that runs counter-clockwise from the vertex `first`, which lies along `normal`, to `last`.
void PieceStroker::arc(const Station& station, Vertex apex, Vertex first, Vec2 normal, std::uint32_t steps,
                       Vertex last) {
  for (; steps > 1; --steps) {
    normal = arcs_.next(normal);
    const Vertex next = writer_.vertex(station, normal);
    writer_.triangle(apex, std::exchange(first, next), next);
  }
  writer_.triangle(apex, first, last);
}

}  // namespace raystroke::detail::stroke
