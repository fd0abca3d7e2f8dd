#include "geo/track.hpp"

#include <algorithm>

#include "geo/chart.hpp"
#include "math/vec2.hpp"

namespace raystroke::geo {
namespace {

Vec2 scaled(Vec2 vector, Vec2 scale) { return {vector.x * scale.x, vector.y * scale.y}; }

bool isSamePlace(Vec2 a, Vec2 b) {
  return (a.y == b.y && std::abs(a.y) == 90) || std::abs(a.x - b.x) + std::abs(a.y - b.y) < 1e-13;
}

}  // namespace

void Track::reset(const Width& width, bool shortEdges) {
  width_ = width;
  shortEdges_ = shortEdges;
  reach_ = width.reach();
  longestRun_ = std::min(1.0, (earth_.halfTurn() - reach_) / 2);
  longestEdge_ = shortEdges ? std::min(longestRun_ / 2, std::sqrt(width.gap / reach_)) : longestRun_ / 2;
  turning_ = 0;
  vertices_.clear();
  paths_.clear();
}

void Track::addPath(std::span<const Vec2> points, Edges edges, bool closed) {
  const auto first = std::uint32_t(vertices_.size());
  paths_.push_back({first, first, false});
  addVertex(points[0], earth_.degreeAt(points[0].y), {1, 0});
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 from = points[index - 1];
    const Vec2 to = points[index];
    addEdge(from, to, edges == Edges::Geodesic && std::abs(to.x - from.x) != 360, 0);
  }
  vertices_[first].in = vertices_[first].out;

  // A ring runs on over its first edge a second time, so that each of its joins has an edge on either side.
  Path& path = paths_.back();
  path.isRing = closed && vertices_.size() > first + 1;
  if (path.isRing) {
    const Vertex& start = vertices_[first];
    addEdge(start.start.place, start.start.place + start.step, start.isGeodesic, 0);
  }
  path.last = std::uint32_t(vertices_.size() - 1);
}

void Track::addVertex(Vec2 place, Vec2 degree, Vec2 in) {
  vertices_.push_back({place, degree, in, in, {}, {}, 0, false, std::uint32_t(paths_.size() - 1)});
}

void Track::addEdge(Vec2 from, Vec2 to, bool isGeodesic, int depth) {
  if (isGeodesic) to = beside(from, to);
  if (isSamePlace(from, to)) return;
  const Vec2 step = to - from;
  const Vec2 startDegree = vertices_.back().degree;
  const Vec2 endDegree = earth_.degreeAt(to.y);
  const double swing = std::abs(step.x) * radiansPerDegree;
  const double steepness = radiansPerDegree / std::min(startDegree.x, endDegree.x);

  // Beside a straight edge near a pole, the perpendiculars cross each other, so the edge becomes a chain of
  // geodesics with joins between them.
  const bool folds = !isGeodesic && swing > 0 && 4 * reach_ * steepness > 1;
  const bool mustBeStraight = (folds || shortEdges_) && !isStraightEnough(from, to, width_.gap / 2);
  // A geodesic so short that it leaves and arrives as the chart's edge does needs no trigonometry.
  const bool isTiny = 4 * swing * reach_ <= width_.gap && isStraightEnough(from, to, width_.gap / 4);
  const bool followsGeodesic = !isTiny && (isGeodesic || (folds && !mustBeStraight));

  Course course{};
  if (followsGeodesic) {
    course = earth_.between(from, to);
  } else {
    const Vec2 leaving = scaled(step, startDegree);
    const Vec2 arriving = scaled(step, endDegree);
    course = {(length(leaving) + length(arriving)) / 2, math::normalized(leaving),
              math::normalized(arriving)};
  }
  const double span = followsGeodesic ? course.length : length(step) * radiansPerDegree;
  if (depth < 50 && (span > longestEdge_ || mustBeStraight)) {
    const Vec2 middle =
        followsGeodesic ? earth_.travel(from, course.start, course.length / 2).place : from + step / 2;
    addEdge(from, middle, isGeodesic, depth + 1);
    addEdge(middle, to, isGeodesic, depth + 1);
    return;
  }

  Vertex& here = vertices_.back();
  here.start = {from, course.start};
  here.step = step;
  here.length = course.length;
  here.isGeodesic = followsGeodesic;
  here.out = course.start;
  if (std::abs(from.y) == 90)
    here.out = math::rotated(here.out, unitOfDegrees((from.x - here.place.x) * from.y / 90));
  turning_ += dot(here.in, here.out) > 0 ? 1.6 * std::abs(cross(here.in, here.out)) : 3.2;
  addVertex(to, endDegree, course.end);
}

Vec2 Track::place(std::uint32_t vertex, Vec2 radii) const {
  const Vertex& here = vertices_[vertex];
  if (radii == Vec2{}) return here.place;
  const Vec2 offset = radii * width_.radius;
  if (isFlat(here)) return here.place + Vec2{offset.x / here.degree.x, offset.y / here.degree.y};
  const double distance = length(offset);
  return earth_.travel(here.place, offset / distance, distance).place;
}

Vec2 Track::radiiTo(std::uint32_t vertex, Vec2 place) const {
  const Vertex& here = vertices_[vertex];
  if (isFlat(here)) {
    const Vec2 offset = scaled(beside(here.place, place) - here.place, here.degree);
    // Farther out only the distance matters, and there the chart no longer gives it.
    if (length(offset) * here.steepness() < 0.01) return offset / width_.radius;
  }
  const Course course = earth_.between(here.place, place);
  return course.start * (course.length / width_.radius);
}

Vec2 Track::besideEdge(std::uint32_t vertex, double share, double right) const {
  const Vertex& here = vertices_[vertex];
  Fix fix{here.start.place + here.step * share, {}};
  if (here.isGeodesic) {
    fix = earth_.travel(here.start.place, here.start.heading, here.length * share);
  } else {
    fix.heading = math::normalized(scaled(here.step, earth_.degreeAt(fix.place.y)));
  }
  if (right == 0) return fix.place;
  const Vec2 outward = right > 0 ? math::rightOf(fix.heading) : leftOf(fix.heading);
  return earth_.travel(fix.place, outward, std::abs(right) * width_.radius).place;
}

}  // namespace raystroke::geo
