#include "planar/pieces.hpp"

namespace raystroke::planar {

namespace {

std::uint32_t stationLabel(std::uint32_t station) { return 2 * station + 1; }
std::uint32_t segmentLabel(std::uint32_t station) { return 2 * station + 2; }

}  // namespace

Source Pieces::sourceOf(std::uint32_t label) const {
  const std::uint32_t station = (label - 1) / 2;
  const std::uint32_t from = spine_.stations[station].source;
  if (label == stationLabel(station)) return {from, from};
  // Of repeated points, the last starts the next segment.
  const std::uint32_t to = spine_.stations[station + 1].source;
  return {to > from ? to - 1 : from, to};
}

// A run of stations takes in the one after it too. Runs that only met would leave slivers once rounded.
void Pieces::draw(std::size_t first, std::size_t last, Graph& graph) const {
  for (auto index = std::uint32_t(first); index <= last && index < count(); ++index) {
    const Spine::Station& here = spine_.stations[index];
    const Spine::Path& path = spine_.paths[here.path];
    const std::uint32_t end = path.last - path.isRing;
    if (index > end) continue;

    if (index == path.first && !path.isRing) {
      drawCap(index, -here.direction, graph);
      if (hulls_ || index == end) drawCap(index, here.direction, graph);
    }
    if (index > path.first) {
      // What the hulls leave of a disc is the part ahead of the segment that arrives at it.
      if (hulls_) {
        drawFront(index, sidesOf(index - 1), (&here)[-1].direction, graph);
      } else if (index == path.last) {
        drawCap(index, here.direction, graph);
      } else {
        drawJoin(index, graph);
      }
    }
    if (index < end) {
      drawSegment(index, graph);
    } else if (path.isRing && first > path.first) {
      drawSegment(path.first, graph);
    }
  }
}

Pieces::Sides Pieces::sidesOf(std::uint32_t segment) const {
  const Spine::Station& from = spine_.stations[segment];
  const double shrink = hulls_ ? from.radius - (&from)[1].radius : 0;
  const double sine = shrink == 0                      ? 0
                      : std::abs(shrink) < from.length ? shrink / from.length
                                                       : std::copysign(1, shrink);
  const Vec2 ahead = from.direction * sine;
  const Vec2 aside = leftOf(from.direction) * std::sqrt((1 - sine) * (1 + sine));
  return {ahead + aside, ahead - aside};
}

Pen::Place Pieces::placeAt(std::uint32_t station, Graph& graph) const {
  return {graph, spine_.stations[station].point, spine_.stations[station].radius, stationLabel(station)};
}

// Every piece has a corner on the centre line, so that neighbours share their edges exactly.
void Pieces::drawSegment(std::uint32_t segment, Graph& graph) const {
  const std::size_t firstCorner = graph.points.size();
  Sides sides = sidesOf(segment);
  for (const std::uint32_t station : {segment, segment + 1}) {
    Pen::Place place = placeAt(station, graph);
    place.label = segmentLabel(segment);
    for (const Vec2 radii : {sides.left, Vec2{0, 0}, sides.right}) place.corner(radii);
    std::swap(sides.left, sides.right);
  }
  graph.closeRing(firstCorner);
}

void Pieces::drawJoin(std::uint32_t station, Graph& graph) const {
  Vec2 in = spine_.stations[station - 1].direction;
  Vec2 out = spine_.stations[station].direction;
  if (in == out) return;
  if (cross(in, out) < 0) in = -std::exchange(out, -in);
  const std::size_t firstCorner = graph.points.size();
  const Pen::Place place = placeAt(station, graph);
  place.corner(rightOf(in));
  pen_.joinTurn(place, in, out);
  place.corner(rightOf(out));
  place.corner({0, 0});
  graph.closeRing(firstCorner);
}

void Pieces::drawCap(std::uint32_t station, Vec2 direction, Graph& graph) const {
  if (pen_.cap != Cap::Butt) drawFront(station, {leftOf(direction), rightOf(direction)}, direction, graph);
}

void Pieces::drawFront(std::uint32_t station, Sides sides, Vec2 direction, Graph& graph) const {
  const std::size_t firstCorner = graph.points.size();
  const Pen::Place place = placeAt(station, graph);
  place.corner(sides.right);
  if (pen_.cap == Cap::Round) {
    pen_.arcThrough(place, sides.right, direction, sides.left);
  } else {
    pen_.capEnd(place, direction, pen_.cap);
  }
  place.corner(sides.left);
  place.corner({0, 0});
  graph.closeRing(firstCorner);
}

}  // namespace raystroke::planar
