#include "planar/outline.hpp"

#include <algorithm>

namespace raystroke::planar {

using math::halfTurnTangent;
using math::rightOf;

// A run of vertices takes in the segment after it too. Runs that only met would leave slivers once rounded.
void Outline::draw(std::size_t first, std::size_t last, Graph& graph) const {
  const bool even = std::abs(leftRadius_ - rightRadius_) < capRadius();
  const Cap endCap = even ? pen_.cap : Cap::Butt;
  for (auto from = std::uint32_t(first); from < last;) {
    const Centerlines::Path& path = centerlines_.paths[centerlines_.vertices[from].path];
    const std::uint32_t to = std::min(path.last, std::uint32_t(last + 1));
    const bool allRound = even && pen_.join == Join::Round && (path.isRing || pen_.cap == Cap::Round);
    const Cap cutCap = allRound ? Cap::Round : Cap::Butt;
    if (path.isRing && from == path.first && to == path.last) {
      drawLoop(path, Part::Right, even, graph);
      drawLoop(path, Part::Left, even, graph);
    } else if (from < to || from == path.first) {
      const std::size_t firstCorner = graph.points.size();
      drawEnd(from, false, from == path.first && !path.isRing ? endCap : cutCap, graph);
      drawJoins({from, to, false}, Part::Right, allRound, graph);
      drawEnd(to, true, to == path.last && !path.isRing ? endCap : cutCap, graph);
      drawJoins({from, to, false}, Part::Left, allRound, graph);
      graph.closeRing(firstCorner);
    }
    from = path.last + 1;
  }
}

void Outline::drawLoop(const Centerlines::Path& ring, Part side, bool solid, Graph& graph) const {
  // A ring that fits in one disc needs its whole spokes, or the middle of that disc would be lost.
  const double span = 3 * (leftRadius_ + rightRadius_ - capRadius());
  bool wide = false;
  for (std::uint32_t index = ring.first; solid && !wide && index < ring.last; ++index) {
    wide = length(centerlines_.vertices[index].point - centerlines_.vertices[ring.first].point) > span;
  }
  const std::size_t firstCorner = graph.points.size();
  drawJoins(ring, side, wide && pen_.join == Join::Round, graph);
  graph.closeRing(firstCorner);
}

// One side of the joins strictly inside a run. The left is drawn as the right of the way back.
//
// On the inside of a turn, going in to the centre line and out again is always right, but those spokes cross
// much. Two short cuts lower the winding number by one, but only where it is at least two:
// - To where the two sides meet, if the kite that this cuts off lies within both segments. Kites may overlap,
//   except all the way round a ring, or on one side alone, where a sharp one also reaches across the line.
// - With round joins and caps, across from spoke to spoke, just inside the chords of the arcs. A point behind
//   that is nearer to the line both before and after this corner, and is covered from both places.
void Outline::drawJoins(const Centerlines::Path& run, Part side, bool shortSpokes, Graph& graph) const {
  const bool forward = side == Part::Right;
  const double sense = forward ? 1 : -1;
  const double radius = forward ? rightRadius_ : leftRadius_;
  const double longestKite = shortSpokes && run.isRing ? radius : double(INFINITY);
  double firstKite = 0, lastKite = 0;
  for (std::uint32_t step = 1; run.first + step < run.last; ++step) {
    const std::uint32_t index = forward ? run.first + step : run.last - step;
    const Centerlines::Vertex& here = centerlines_.vertices[index];
    const Centerlines::Vertex& previous = centerlines_.vertices[index - 1];
    const Centerlines::Vertex& arriving = forward ? previous : here;
    const Centerlines::Vertex& leaving = forward ? here : previous;
    const Vec2 in = arriving.direction * sense;
    const Vec2 out = leaving.direction * sense;
    const double tangent = halfTurnTangent(in, out);
    const double sine = cross(in, out);

    const double kite = -std::min(sine, tangent) * radius;
    const double roomIn = arriving.length - (leftRadius_ == rightRadius_ ? 0 : lastKite);
    const double roomOut = leaving.length - (run.isRing && run.first + step + 1 == run.last ? firstKite : 0);
    const bool oneCorner =
        tangent > 0 ? pen_.miters(tangent) : kite <= roomIn && kite <= roomOut && kite <= longestKite;
    lastKite = tangent < 0 && oneCorner ? kite : 0;
    if (step == 1) firstKite = lastKite;

    if (!oneCorner) {
      const Pen::Pivot pivot{graph, here.point, radius, label(tangent > 0 ? side : Part::Spoke, here.source)};
      pivot.corner(rightOf(in));
      if (tangent > 0) {
        if (pen_.join == Join::Round && !pen_.isOneChord(in, out)) pen_.arc(pivot, rightOf(in), rightOf(out));
      } else if (shortSpokes && tangent > -1.5) {
        pivot.corner(rightOf(in) * pen_.apothem);
        pivot.corner(rightOf(out) * pen_.apothem);
      } else {
        pivot.corner({0, 0});
      }
    }
    const Vec2 last = oneCorner ? miterPoint(rightOf(in), in, tangent) : rightOf(out);
    graph.addCorner(here.point + last * radius,
                    label(side, segmentSource(forward ? index : index - 1, side)));
  }
}

// A ring's last segment is its first once more. On the right, the label of that copy is the one that stays.
std::uint32_t Outline::segmentSource(std::uint32_t vertex, Part side) const {
  const Centerlines::Path& path = centerlines_.paths[centerlines_.vertices[vertex].path];
  const bool isCopy = side == Part::Right && path.isRing && vertex + 1 == path.last;
  return centerlines_.vertices[isCopy ? path.first : vertex].source;
}

void Outline::drawEnd(std::uint32_t index, bool forward, Cap cap, Graph& graph) const {
  const Centerlines::Vertex& here = centerlines_.vertices[index];
  const Centerlines::Path& path = centerlines_.paths[here.path];
  const bool endsSegment = forward && index > path.first;
  const Centerlines::Vertex& segment = centerlines_.vertices[endsSegment ? index - 1 : index];
  const Vec2 direction = forward ? segment.direction : -segment.direction;
  // Where a line is cut into runs, the cap's corners can show beyond the chords of the join there. Labelled
  // as a spoke, it does not break an offset in two.
  const bool isCut = path.isRing || index != (forward ? path.last : path.first);
  const Part part = isCut && cap == Cap::Round && leftRadius_ != rightRadius_ ? Part::Spoke : Part::Cap;
  const Pen::Pivot pivot{graph, here.point, capRadius(), label(part, here.source)};
  const std::uint32_t onward =
      forward ? label(Part::Left, segment.source) : label(Part::Right, segmentSource(index, Part::Right));
  if (cap != Cap::Square) {
    graph.addCorner(here.point + rightOf(direction) * (forward ? rightRadius_ : leftRadius_), pivot.label);
  }
  pen_.capEnd(pivot, direction, cap);
  if (cap == Cap::Square) {
    graph.edges.back().left = onward;
  } else {
    graph.addCorner(here.point + leftOf(direction) * (forward ? leftRadius_ : rightRadius_), onward);
  }
}

}  // namespace raystroke::planar
