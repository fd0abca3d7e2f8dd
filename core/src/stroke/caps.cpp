#include "math/observe.hpp"
#include "stroke/piece_stroker.hpp"

namespace raystroke::detail::stroke {

PieceStroker::Rib PieceStroker::cappedRib(const Station& station, bool atEnd) {
  const Vec2 normal = leftOf(station.direction);
  const bool wide = station.radius > 0;
  const Vertex left = writer_.vertices<2>(station, {normal, -normal}, wide ? 2 : 1);
  const Vertex right = wide ? left + 1 : left;
  if (wide)
    atEnd ? cap(station, station.direction, right, left) : cap(station, -station.direction, left, right);
  return {left, noVertex, right};
}

/// Goes counter-clockwise round the end, from the vertex `first` to `last`.
void PieceStroker::cap(const Station& station, Vec2 outward, Vertex first, Vertex last) {
  const Vec2 side = leftOf(outward);
  if (outline_.cap == Cap::Round) {
    arc(station, first, first, -side, std::uint32_t(arcs_.perHalfTurn()), last);
  } else if (outline_.cap == Cap::Square) {
    const Vertex near = writer_.vertices<2>(station, {outward - side, outward + side});
    writer_.fan(first, {near, near + 1, last});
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
