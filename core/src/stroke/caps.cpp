#include "math/observe.hpp"
#include "stroke/piece_stroker.hpp"

namespace raystroke::detail::stroke {

PieceStroker::Rib PieceStroker::cappedRib(const Station& station, bool atEnd) {
  const Vec2 normal = leftOf(station.direction);
  const Vertex left = writer_.vertex(station, normal);
  const Vertex right = edgeVertex(station, left, -normal);
  if (station.radius > 0)
    atEnd ? cap(station, station.direction, right, left) : cap(station, -station.direction, left, right);
  return {left, noVertex, right};
}

/// Goes counter-clockwise round the end, from the vertex `first` to `last`.
void PieceStroker::cap(const Station& station, Vec2 outward, Vertex first, Vertex last) {
  const Vec2 side = leftOf(outward);
  if (outline_.cap == Cap::Round) {
    arc(station, first, first, -side, std::uint32_t(arcs_.perHalfTurn()), last);
  } else if (outline_.cap == Cap::Square) {
    const Vertex near = writer_.vertex(station, outward - side);
    const Vertex far = writer_.vertex(station, outward + side);
    const Vertex rim[] = {near, far, last};
    writer_.fan(first, rim);
  }
  RAYSTROKE_OBSERVE("stroke.cap", station.point, outward, station.radius, int(outline_.cap));
}

/// A line or a dash of no length is its two caps.
void PieceStroker::point(const Station& station) {
  if (outline_.cap == Cap::Butt) return;
  const Rib rib = cappedRib(station, false);
  cap(station, station.direction, rib.right, rib.left);
}

}  // namespace raystroke::detail::stroke
