#include "geo/outline.hpp"

#include <algorithm>

#include "planar/outline.hpp"

namespace raystroke::geo {

using math::rightOf;
using planar::Part;

namespace {

/// Sixteen steps of the chart's grid.
constexpr double finestLength = 16 * chartGrid.step * radiansPerDegree;
/// Past this radius, the two sides of a corner are too far from straight to meet where the plane says.
constexpr double largestKiteRadius = 0.5;

}  // namespace

Outline::Outline(const Track& track, const planar::Pen& pen, RingTracer& tracer, Purpose purpose)
    : LocalLines(finestLength / track.width().radius, finestLength / track.width().radius,
                 track.width().reach() < 0.01 ? 1.1 : 3),
      track_(track),
      pen_(pen),
      tracer_(tracer),
      purpose_(purpose) {
  if (purpose == Purpose::Side) side_.emplace(static_cast<const LocalLines&>(*this), track.paths(), pen);
}

// A run of vertices takes in the edge after it too. Runs that only met would leave slivers once rounded.
void Outline::draw(std::size_t first, std::size_t last, planar::Graph& graph) const {
  const auto vertices = track_.vertices();
  for (auto from = std::uint32_t(first); from < last;) {
    const Track::Path& path = track_.paths()[vertices[from].path];
    const std::uint32_t end = std::min(path.last, std::uint32_t(last + 1));
    std::uint32_t to = from;
    for (double length = 0; to < end; ++to) {
      length += vertices[to].length;
      if (to >= from + 2 && length > track_.longestRun()) break;
    }
    // The two copies of a vertex at a pole may have planes that are turned against each other.
    const auto isPole = [&](std::uint32_t vertex) { return std::abs(vertices[vertex].place.y) == 90; };
    if (path.isRing && from == path.first && to == path.last && !side_ && !isPole(from) && !isPole(to)) {
      drawLoops(path, graph);
    } else if (from < to || from == path.first) {
      drawRun(from, to, path);
      tracer_.close(graph);
    }
    from = to < end ? to - 1 : path.last + 1;
  }
}

void Outline::drawRun(std::uint32_t from, std::uint32_t to, const Track::Path& path) const {
  const auto vertices = track_.vertices();
  if (side_)
    return side_->drawRun(from, to, [&](std::uint32_t vertex, Vec2 radii) { tracer_.corner(vertex, radii); });
  if (track_.width().rightOnly) {
    tracer_.corner(from, rightOf(vertices[from].out));
    drawJoins({from, to, false}, true, false);
    tracer_.corner(to, rightOf(vertices[to].in));
    for (std::uint32_t vertex = to + 1; vertex-- > from;) tracer_.corner(vertex, {});
    return;
  }
  const bool allRound = pen_.join == Join::Round && (path.isRing || pen_.cap == Cap::Round);
  const auto capAt = [&](bool isEnd) {
    return isEnd && !path.isRing ? pen_.cap : allRound ? Cap::Round : Cap::Butt;
  };
  drawEnd(from, false, capAt(from == path.first));
  drawJoins({from, to, false}, true, allRound);
  drawEnd(to, true, capAt(to == path.last));
  drawJoins({from, to, false}, false, allRound);
  startPart(Part::Left, from, true);
}

void Outline::drawLoops(const Track::Path& ring, planar::Graph& graph) const {
  const Width& width = track_.width();
  // A ring that fits in one disc needs its whole spokes, or the middle of that disc would be lost.
  bool shortSpokes = false;
  if (pen_.join == Join::Round && !width.rightOnly) {
    for (std::uint32_t vertex = ring.first; !shortSpokes && vertex < ring.last; ++vertex) {
      shortSpokes = length(offset(ring.first, vertex)) > 3;
    }
  }
  drawJoins(ring, true, shortSpokes);
  startPart(Part::Right, ring.first, false);
  tracer_.close(graph, ring.last);
  if (width.rightOnly) {
    for (std::uint32_t vertex = ring.last - 1; vertex > ring.first; --vertex) tracer_.corner(vertex, {});
  } else {
    drawJoins(ring, false, shortSpokes);
  }
  startPart(Part::Left, ring.first, true);
  tracer_.close(graph, ring.first);
}

// planar::Outline::drawJoins says why the short cuts on the inside of a turn are right.
void Outline::drawJoins(const Track::Path& run, bool forward, bool shortSpokes) const {
  const Width& width = track_.width();
  const auto [from, to, isLoop] = run;
  const double longestKite = shortSpokes && isLoop ? width.radius : double(INFINITY);
  double firstKite = 0;
  double lastKite = 0;
  for (std::uint32_t step = 1; from + step < to; ++step) {
    const std::uint32_t index = forward ? from + step : to - step;
    const Track::Vertex& here = track_.vertices()[index];
    const Track::Vertex& previous = track_.vertices()[index - 1];
    const Vec2 in = forward ? here.in : -here.out;
    // Rounding noise must not pick a side where a line doubles straight back.
    const bool inLine = std::abs(cross(here.in, here.out)) < 0x1p-40;
    const Vec2 out = inLine ? in * (dot(here.in, here.out) > 0 ? 1 : -1) : forward ? here.out : -here.in;
    const double tangent = math::halfTurnTangent(in, out);

    const double kite = -std::min(cross(in, out), tangent) * width.radius;
    const double roomIn = (forward ? previous : here).length - (width.rightOnly ? lastKite : 0);
    const double roomOut =
        (forward ? here : previous).length - (isLoop && from + step + 1 == to ? firstKite : 0);
    // The two sides bend away from their tangents, so they meet at the plane's corner only if that is near.
    // A miter's sides must also be straight on the chart.
    const double overshoot = tangent * width.radius;
    const double bend = tangent < 0 && previous.isGeodesic && here.isGeodesic ? 0 : here.steepness();
    const bool isNear = 4 * overshoot * overshoot * (2 * width.radius + bend) <= width.gap &&
                        (tangent == 0 || width.radius <= largestKiteRadius);
    const bool oneCorner =
        isNear && (tangent > 0 ? pen_.miters(tangent) : kite <= std::min({roomIn, roomOut, longestKite}));
    lastKite = tangent < 0 && oneCorner ? kite : 0;
    if (step == 1) firstKite = lastKite;

    const Pivot pivot{tracer_, index};
    const Part side = forward ? Part::Right : Part::Left;
    startPart(side, index - 1, !forward);
    if (oneCorner) {
      pivot.corner(planar::miterPoint(rightOf(in), in, tangent));
      continue;
    }
    pivot.corner(rightOf(in));
    startPart(tangent < 0 ? Part::Spoke : side, index, !forward);
    if (tangent > 0) {
      pen_.joinTurn(pivot, in, out);
    } else if (shortSpokes && tangent > -1.5) {
      tracer_.corner(index, rightOf(in) * pen_.apothem, true);
      tracer_.corner(index, rightOf(out) * pen_.apothem, true);
    } else {
      tracer_.corner(index, {}, shortSpokes);
    }
    tracer_.corner(index, rightOf(out), shortSpokes && tangent < 0);
  }
}

void Outline::drawEnd(std::uint32_t vertex, bool forward, Cap cap) const {
  const Track::Vertex& here = track_.vertices()[vertex];
  const Vec2 direction = forward ? here.in : -here.out;
  const Pivot pivot{tracer_, vertex};
  const Width& width = track_.width();
  // A square cap carries the sides on, so where they are straight it needs no corners at their ends.
  const bool isStraight = 4 * width.radius * width.radius * here.steepness() <= width.gap;
  const bool skipsSides = cap == Cap::Square && isStraight;
  startPart(forward ? Part::Right : Part::Left, vertex - forward, !forward);
  if (!skipsSides) pivot.corner(rightOf(direction));
  startPart(Part::Cap, vertex, true);
  pen_.capEnd(pivot, direction, cap);
  startPart(Part::Cap, vertex, forward);
  if (!skipsSides) pivot.corner(leftOf(direction));
}

void Outline::startPart(Part part, std::uint32_t vertex, bool isThinner) const {
  if (purpose_ != Purpose::Offset) return;
  const Track::Path& path = track_.paths()[0];
  const Width& width = track_.width();
  // A cap where a long line is cut into runs must stay behind the chords of the join there.
  const bool isCut = part == Part::Cap && (path.isRing || (vertex != path.first && vertex != path.last));
  const double scale = (1 - 2 * width.gap / width.radius) * (isCut ? pen_.apothem : 1);
  tracer_.setStyle(planar::Outline::label(part, path.isRing ? vertex % (path.last - 1) : vertex),
                   isThinner ? scale : 1);
}

}  // namespace raystroke::geo
