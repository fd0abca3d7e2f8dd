#include "terrain/section.hpp"

namespace raystroke::terrain {

namespace {

/// Slides `point` toward `other` until it is at most a cell outside the grid, so that the crossings of a very
/// long segment stay distinct. False where both lie beyond the same side.
bool clipToGrid(Vec3& point, Vec3 other, Vec2 last) {
  for (int axis = 0; axis < 2; ++axis) {
    const double high = (axis == 0 ? last.x : last.y) + 1;
    const double bound = std::clamp(point[axis], -1.0, high);
    if (bound == point[axis]) continue;
    if (bound == std::clamp(other[axis], -1.0, high)) return false;
    point = other + (point - other) * ((bound - other[axis]) / (point[axis] - other[axis]));
    point[axis] = bound;
  }
  return true;
}

}  // namespace

Section::Section(const Terrain& terrain, Vec2 start, Vec2 end) : ground_(terrain) {
  Vec3 a{start.x, start.y, 0};
  Vec3 b{end.x, end.y, 0};
  // A segment that misses the grid crosses no edge.
  if (!clipToGrid(a, b, ground_.lastSample()) || !clipToGrid(b, a, ground_.lastSample())) {
    a = {-1, -1, 0};
    b = a;
  }
  for (Vec3* point : {&a, &b}) {
    // Rounding can leave an end that was very far away outside still.
    point->x = std::clamp(point->x, -1.0, ground_.lastSample().x + 1);
    point->y = std::clamp(point->y, -1.0, ground_.lastSample().y + 1);
    point->z = point->x - point->y;
  }
  to_ = {a.x, a.y};
  end_ = {b.x, b.y};
  const Vec3 slack{ground_.slack().x, ground_.slack().y, ground_.slack().x + ground_.slack().y};
  for (int set = 0; set < 3; ++set) {
    const double span = b[set] - a[set];
    const double ahead = span > 0 ? std::floor(a[set] + slack[set]) + 1 : std::ceil(a[set] - slack[set]) - 1;
    edges_[set] = {a[set], span, slack[set], ahead};
  }
}

bool Section::next() {
  if (done_) return false;
  double nearest = 1;
  for (const Edges& edges : edges_) {
    const double distance = std::abs(edges.ahead - edges.start);
    if (distance < std::abs(edges.span) - edges.slack)
      nearest = std::min(nearest, distance / std::abs(edges.span));
  }

  // At a sample the segment crosses several edges at once.
  double reached[3];
  for (int set = 0; set < 3; ++set) {
    Edges& edges = edges_[set];
    reached[set] = edges.start + nearest * edges.span;
    const double step = edges.span > 0 ? 1 : -1;
    if ((edges.ahead - reached[set]) * step <= edges.slack) {
      reached[set] = edges.ahead;
      edges.ahead += step;
    }
  }
  done_ = nearest == 1;
  from_ = to_;
  to_ = done_ ? end_ : Vec2{reached[0], reached[1]};
  facet_ = ground_.facetAt((from_ + to_) * 0.5);
  return true;
}

}  // namespace raystroke::terrain
