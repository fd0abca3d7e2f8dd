#include "outline.hpp"

namespace raystroke::planar {

// A run of stations takes in the segment after it too. Runs that only met would leave slivers once rounded.
void Outline::draw(std::size_t first, std::size_t last, Graph& graph) const {
  const bool even = std::abs(leftRadius_ - rightRadius_) < capRadius();
  const Cap endCap = even ? pen_.cap : Cap::Butt;
  for (auto from = std::uint32_t(first); from < last;) {
    const Spine::Path& path = spine_.paths[spine_.stations[from].path];
    const std::uint32_t to = path.last < last + 1 ? path.last : std::uint32_t(last + 1);
    const bool allRound = even && pen_.join == Join::Round && (path.isRing || pen_.cap == Cap::Round);
    const Cap cutCap = allRound ? Cap::Round : Cap::Butt;
    if (path.isRing && from == path.first && to == path.last) {
      drawLoop(path, Part::Right, graph);
      drawLoop(path, Part::Left, graph);
    } else if (from < to || from == path.first) {
      const std::size_t firstCorner = graph.points.size();
      drawEnd(from, false, from == path.first && !path.isRing ? endCap : cutCap, graph);
      drawJoins(from, to, Part::Right, false, graph);
      drawEnd(to, true, to == path.last && !path.isRing ? endCap : cutCap, graph);
      drawJoins(from, to, Part::Left, false, graph);
      graph.closeRing(firstCorner);
    }
    from = path.last + 1;
  }
}

void Outline::drawLoop(const Spine::Path& ring, Part side, Graph& graph) const {
  const std::size_t firstCorner = graph.points.size();
  drawJoins(ring.first, ring.last, side, true, graph);
  graph.closeRing(firstCorner);
}

/// One side of the joins strictly between two stations. The left is drawn as the right of the way back.
[[gnu::noinline]] void Outline::drawJoins(std::uint32_t first, std::uint32_t last, Part side, bool isRing,
                                          Graph& graph) const {
  const bool forward = side == Part::Right;
  const double radius = forward ? rightRadius_ : leftRadius_;
  double firstKite = 0, lastKite = 0;
  for (std::uint32_t step = 1; first + step < last; ++step) {
    const Spine::Station& here = spine_.stations[forward ? first + step : last - step];
    const Spine::Station& before = (&here)[-1];
    const Vec2 in = forward ? before.direction : -here.direction;
    const Vec2 out = forward ? here.direction : -before.direction;
    const std::uint32_t onward = label(side, forward ? here.source : before.source);
    const double tangent = halfTurnTangent(in, out);

    // On the inside of a turn, going straight to where the sides meet cuts a kite out of the two segments.
    // That uncovers nothing if the kite lies within both. Kites may overlap each other, except all the way
    // round a ring, or on one side alone, where a sharp kite also takes off what would poke through the line.
    const double sine = cross(in, out);
    const double kite = -(tangent < sine ? tangent : sine) * radius;
    const double roomIn = (forward ? before : here).length - (leftRadius_ == rightRadius_ ? 0 : lastKite);
    const double roomOut =
        (forward ? here : before).length - (isRing && first + step + 1 == last ? firstKite : 0);
    const bool oneCorner = tangent > 0 ? pen_.miters(tangent) : kite <= roomIn && kite <= roomOut;
    lastKite = tangent < 0 && oneCorner ? kite : 0;
    if (step == 1) firstKite = lastKite;
    if (oneCorner) {
      graph.addCorner(here.point + (rightOf(in) + in * tangent) * radius, onward);
      continue;
    }
    const Pen::Place place{graph, here.point, radius, label(tangent > 0 ? side : Part::Spoke, here.source)};
    place.corner(rightOf(in));
    if (tangent < 0) {
      place.corner({0, 0});
    } else if (pen_.join == Join::Round) {
      pen_.arc(place, rightOf(in), rightOf(out));
    }
    graph.addCorner(here.point + rightOf(out) * radius, onward);
  }
}

[[gnu::noinline]] void Outline::drawEnd(std::uint32_t index, bool forward, Cap cap, Graph& graph) const {
  const Spine::Station& here = spine_.stations[index];
  const Spine::Station& segment = forward && index > spine_.paths[here.path].first ? (&here)[-1] : here;
  const Vec2 direction = forward ? segment.direction : -segment.direction;
  const Pen::Place place{graph, here.point, capRadius(), label(Part::Cap, here.source)};
  const std::uint32_t onward = label(forward ? Part::Left : Part::Right, segment.source);
  if (cap != Cap::Square) {
    graph.addCorner(here.point + rightOf(direction) * (forward ? rightRadius_ : leftRadius_), place.label);
  }
  pen_.capEnd(place, direction, cap);
  if (cap == Cap::Square) {
    graph.edges.back().left = onward;
  } else {
    graph.addCorner(here.point + leftOf(direction) * (forward ? leftRadius_ : rightRadius_), onward);
  }
}

}  // namespace raystroke::planar
