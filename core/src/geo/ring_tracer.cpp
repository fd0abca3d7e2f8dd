#include "geo/ring_tracer.hpp"

#include <algorithm>

namespace raystroke::geo {
namespace {

/// Halving a curve this often leaves less than a double can tell.
constexpr int deepest = 48;

}  // namespace

void RingTracer::corner(std::uint32_t vertex, Vec2 radii, bool hidden) {
  moveTo(vertex, radii * scale_, hidden);
}

void RingTracer::moveTo(std::uint32_t vertex, Vec2 radii, bool hidden) {
  const Vec2 place = track_.place(vertex, radii);
  if (ring_.empty()) {
    first_ = {vertex, radii};
    ring_.push_back(beside({}, place));
  } else if (vertex == last_.vertex) {
    followChord(last_.radii, radii, place, hidden, 0);
  } else {
    followEdge({vertex, radii}, place);
  }
  last_ = {vertex, radii};
  while (labels_.size() + 1 < ring_.size()) labels_.push_back(label_);
}

void RingTracer::followChord(Vec2 from, Vec2 to, Vec2 end, bool hidden, int depth) {
  const Width& width = track_.width();
  const Vec2 middle = (from + to) / 2;
  const double gap = width.gap + (hidden ? (1 - length(middle)) * width.radius / 4 : 0);
  end = beside(ring_.back(), end);
  // A line of the vertex's plane bends on the ground by less than its distance from the vertex.
  const double chord = length(to - from) * width.radius;
  const bool mayLeaveDisc = hidden && chord * chord * width.radius > 8 * gap;
  if (depth == deepest || (!mayLeaveDisc && isStraightEnough(ring_.back(), end, gap)))
    return ring_.push_back(end);
  followChord(from, middle, track_.place(last_.vertex, middle), hidden, depth + 1);
  followChord(middle, to, end, hidden, depth + 1);
}

void RingTracer::followEdge(const Corner& to, Vec2 end) {
  const bool forward = to.vertex > last_.vertex;
  const Corner& lower = forward ? last_ : to;
  const Corner& upper = forward ? to : last_;
  const Track::Vertex& edge = track_.vertices()[lower.vertex];
  const Vec2 arriving = track_.vertices()[upper.vertex].in;
  const double lowerRight = cross(lower.radii, edge.out);
  const double upperRight = cross(upper.radii, arriving);
  // Corners skip a vertex only over edges of no real length.
  if (lower.vertex + 1 != upper.vertex ||
      isParallelEnough(edge, std::max(std::abs(lowerRight), std::abs(upperRight)))) {
    return ring_.push_back(beside(ring_.back(), end));
  }
  const double perRadius = track_.width().radius / edge.length;
  const double lowerShare = std::clamp(dot(lower.radii, edge.out) * perRadius, 0.0, 1.0);
  const double upperShare = std::clamp(1 + dot(upper.radii, arriving) * perRadius, 0.0, 1.0);
  const Side side = forward ? Side{lower.vertex, lowerShare, upperShare, lowerRight, upperRight}
                            : Side{lower.vertex, upperShare, lowerShare, upperRight, lowerRight};
  followSide(side, track_.besideEdge(side.vertex, (side.from + side.to) / 2, (lowerRight + upperRight) / 2),
             end, 0);
}

/// Whether the curve beside an edge is straight on the chart, by a bound that takes no trigonometry.
bool RingTracer::isParallelEnough(const Track::Vertex& edge, double right) const {
  const Width& width = track_.width();
  if (edge.isGeodesic && !isStraightEnough(edge.start.place, edge.start.place + edge.step, width.gap / 2))
    return false;
  if (right == 0) return true;
  const double distance = right * width.radius;
  const double span = length(edge.step) * radiansPerDegree;
  const double steepness = edge.steepness();
  return (distance + span) * steepness < 0.1 &&
         2 * span * span * distance * steepness * steepness <= width.gap;
}

bool RingTracer::staysNear(Vec2 from, Vec2 to, Vec2 place) const {
  const Vec2 degree = Vec2{math::cos(place.y * radiansPerDegree), 1} * radiansPerDegree;
  const Vec2 along{(to.x - from.x) * degree.x, (to.y - from.y) * degree.y};
  const Vec2 away{wrapLongitude(place.x - from.x) * degree.x, (place.y - from.y) * degree.y};
  const double squaredLength = dot(along, along);
  const double share = squaredLength > 0 ? std::clamp(dot(away, along) / squaredLength, 0.0, 1.0) : 0;
  return length(away - along * share) <= track_.width().gap;
}

// The quarter points are tried too, since a curve with an inflection meets its chord in the middle.
void RingTracer::followSide(const Side& side, Vec2 middle, Vec2 end, int depth) {
  const Vec2 start = ring_.back();
  end = beside(start, end);
  const double share = (side.from + side.to) / 2;
  const double right = (side.fromRight + side.toRight) / 2;
  const Side halves[] = {{side.vertex, side.from, share, side.fromRight, right},
                         {side.vertex, share, side.to, right, side.toRight}};
  const auto middleOf = [&](const Side& half) {
    return track_.besideEdge(half.vertex, (half.from + half.to) / 2, (half.fromRight + half.toRight) / 2);
  };
  const Vec2 quarters[] = {middleOf(halves[0]), middleOf(halves[1])};
  // Round a pole, one scale does not hold for the whole of a chord.
  const double fromPole = (90 - std::min(std::abs(start.y), std::abs(end.y))) * radiansPerDegree;
  const bool swings = std::abs(end.x - start.x) > 30 && fromPole > track_.width().gap;
  if (depth == deepest || (!swings && staysNear(start, end, middle) && staysNear(start, end, quarters[0]) &&
                           staysNear(start, end, quarters[1]))) {
    return ring_.push_back(end);
  }
  followSide(halves[0], quarters[0], middle, depth + 1);
  followSide(halves[1], quarters[1], end, depth + 1);
}

void RingTracer::close(planar::Graph& graph, std::optional<std::uint32_t> twin) {
  moveTo(twin.value_or(first_.vertex), first_.radii, false);
  const Vec2 start = track_.vertices()[first_.vertex].place;
  const auto [west, east] = std::ranges::minmax(ring_, {}, &Vec2::x);
  // A ring that holds no pole winds on the chart as it does on the ground. A small one cannot hold both.
  const bool isPlanar = turnsOf(ring_) == 0 && track_.width().reach() < 0.5;
  if (isPlanar && west.x >= -180 && east.x <= 180) {
    const std::size_t firstCorner = graph.points.size();
    for (std::size_t index = 0; index + 1 < ring_.size(); ++index)
      graph.addCorner(chartGrid.toSteps(ring_[index]), labels_[index]);
    graph.closeRing(firstCorner);
  } else {
    const std::size_t firstEdge = graph.edges.size();
    cutRing(graph, ring_, 90, 180, labels_);
    // On a sphere a ring settles its windings only up to a constant. A place that it cannot reach settles
    // that.
    const double inside = 1 - 1e-12;
    const Vec2 antipode{wrapLongitude(start.x + 180) * inside, -start.y * inside};
    const int excess = graph.windingAt(chartGrid.toSteps(antipode), firstEdge);
    for (int world = 0; world < std::abs(excess); ++world) addWorld(graph, excess > 0);
  }
  ring_.clear();
  labels_.clear();
}

}  // namespace raystroke::geo
