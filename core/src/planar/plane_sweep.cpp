#include "planar/plane_sweep.hpp"

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "math/sort.hpp"
#include "planar/cache.hpp"

namespace raystroke::planar {

namespace {

using simd::F64x2;

/// A point or a vector for each of an edge's two neighbours: the left in one lane and the right in the other.
struct Pair {
  F64x2 x, y;

  static Pair of(const Vec2& left, const Vec2& right) {
    const auto a = simd::load<F64x2>(&left), b = simd::load<F64x2>(&right);
    return {__builtin_shufflevector(a, b, 0, 2), __builtin_shufflevector(a, b, 1, 3)};
  }
  Pair operator+(const Pair& other) const { return {x + other.x, y + other.y}; }
  Pair operator-(const Pair& other) const { return {x - other.x, y - other.y}; }
  F64x2 cross(const Pair& other) const { return x * other.y - y * other.x; }
};

}  // namespace

PlaneSweep::Outcome PlaneSweep::run(const Graph& input, const Options& options) {
  windings_.reset(options.rule);
  active_.reset();
  intersections_.clear();
  load(input, options.nearlySorted);
  output_.clear();
  output_.arrivals.clear();
  output_.leftEdges.clear();
  if (vertices_.points.size() > mostWithoutStrips) output_.reserve(vertices_.points.size());
  snapDistance_ = options.snapDistance;
  noded_ = true;
  work_ = 0;

  std::uint64_t budget = options.work + windings_.cellCount() / 4;
  const auto isOverBudget = [&] { return work_ + windings_.cellCount() / 4 > budget; };
  for (std::uint32_t index = 0; index < vertices_.points.size(); ++index) {
    budget += options.workPerVertex;
    // Edges end a little way ahead, where the processor has not looked yet.
    if (index % stripSize == 0) {
      warmStrip(vertices_.points, index / stripSize + 2);
      warmStrip(arriving_, index / stripSize + 2);
    }
    while (intersections_.hasRowAtOrBelow(vertices_.points[index].y)) {
      takeIntersection(index);
      if (isOverBudget()) return Outcome::GaveUp;
    }
    if (passThrough(index)) continue;
    visit(index);
    if (isOverBudget()) return Outcome::GaveUp;
  }
  return noded_ ? Outcome::Noded : Outcome::Rounded;
}

void PlaneSweep::load(const Graph& input, bool nearlySorted) {
  sorter_.sort(input.points, nearlySorted, vertices_);
  const std::size_t count = vertices_.points.size();
  arriving_.assign(count, none);
  pending_.reserve(count + count / 4);
  pending_.assign(count, {none, none, 0, 0});

  if (nearlySorted || count <= mostWithoutStrips) {
    for (const Edge& edge : input.edges) loadEdge(edge);
    return;
  }
  std::uint32_t strip = none;
  for (const std::uint32_t index : edgesByStrip(input)) {
    const Edge& edge = input.edges[index];
    if (vertices_.ofPoint[edge.from] / stripSize != strip) {
      strip = vertices_.ofPoint[edge.from] / stripSize;
      warmStrip(pending_, strip);
    }
    loadEdge(edge);
  }
}

/// In the order of their rings, the edges of a large graph would each land in a cache line of its own.
Array<std::uint32_t> PlaneSweep::edgesByStrip(const Graph& input) const {
  const auto stripOf = [&](const Edge& edge) { return vertices_.ofPoint[edge.from] / stripSize; };
  Array<std::uint32_t> ends(vertices_.points.size() / stripSize + 1, 0);
  for (const Edge& edge : input.edges) ++ends[stripOf(edge)];
  for (std::uint32_t total = 0; std::uint32_t& end : ends) total += std::exchange(end, total);
  Array<std::uint32_t> order(input.edges.size());
  for (std::uint32_t index = 0; const Edge& edge : input.edges) order[ends[stripOf(edge)]++] = index++;
  return order;
}

[[gnu::always_inline]] inline void PlaneSweep::loadEdge(const Edge& edge) {
  const std::uint32_t from = vertices_.ofPoint[edge.from];
  const std::uint32_t to = vertices_.ofPoint[edge.to];
  if (from == to) return;
  // Masks instead of branches, since the direction cannot be predicted.
  const std::uint32_t downward = -std::uint32_t(from > to);
  const std::uint32_t swapEnds = (from ^ to) & downward;
  const std::uint32_t swapSides = (edge.left ^ edge.right) & downward;
  const std::uint32_t lower = from ^ swapEnds;
  const std::uint32_t upper = to ^ swapEnds;
  const Winding windingDelta = windings_.windingDelta(edge.left ^ swapSides, edge.right ^ swapSides);
  const PendingEdge pending{none, upper, windingDelta, edge.left | edge.right};
  if (PendingEdge& head = pending_[lower]; head.endVertex == none) {
    head = pending;
  } else {
    addPending(lower, pending);
  }
}

void PlaneSweep::addPending(std::uint32_t from, const PendingEdge& edge) {
  PendingEdge added = edge;
  added.next = std::exchange(pending_[from].next, std::uint32_t(pending_.size()));
  pending_.push_back(added);
}

/// Most vertices have one edge in, one edge out and nothing else on them, and change no winding. What this
/// calls is inlined, or each Vec2 would pass through the stack, where reading it back whole stalls.
[[gnu::always_inline]] inline bool PlaneSweep::passThrough(std::uint32_t vertex) {
  const Vec2 point = vertices_.points[vertex];
  const std::uint32_t slot = arriving_[vertex];
  if (slot == none || pending_[vertex].endVertex == none || pending_[vertex].next != none) return false;
  auto& here = active_[slot];
  const auto& left = active_[here.left()];
  const Segment& right = active_[here.right()].edge;
  const Pair along = Pair::of(left.edge.along, right.along);
  const Pair toPoint = Pair::of(point, point) - Pair::of(left.edge.start, right.start);
  if (simd::bits(along.cross(toPoint) == 0) != 0) return false;

  place(slot, point, vertex);
  RAYSTROKE_OBSERVE("planar.continue", slot, point, here.edge.end());
  if (here.edge.outputEdge != none) {
    const std::uint32_t corner = addPoint(point, left.edge.outputEdge);
    endOutputEdge(here.edge, corner);
    startOutputEdge(here.edge, corner, left.label, here.label);
  }

  // checkNeighbours(), on both sides at once.
  const Pair step = Pair::of(here.edge.along, here.edge.along);
  const F64x2 outward{1, -1};
  const unsigned mayCross =
      simd::bits((along.cross(toPoint + step) * outward >= 0) & (step.cross(along - toPoint) * outward <= 0));
  if (mayCross != 0) [[unlikely]] {
    if (mayCross & 1) checkNeighbours(here.left(), slot);
    if (mayCross & 2) checkNeighbours(slot, here.right());
  }
  return true;
}

/// Ends or cuts every edge that reaches the vertex, and starts those that leave it.
void PlaneSweep::visit(std::uint32_t index) {
  const Vec2 point = vertices_.points[index];
  const auto reaches = [&](std::uint32_t slot) {
    return active_[slot].edge.endVertex == index || active_[slot].edge.side(point) == 0;
  };
  std::uint32_t left = arriving_[index];
  if (left == none) {
    left = active_.leftOf(point);
  } else {
    while (reaches(left)) left = active_[left].left();
  }
  const std::uint32_t leftEdge = active_[left].edge.outputEdge;
  std::uint32_t corner = none;

  std::uint32_t right = active_[left].right();
  for (; reaches(right); right = active_[left].right()) {
    const ActiveEdge& edge = active_[right].edge;
    if (edge.outputEdge != none) {
      if (corner == none) corner = addPoint(point, leftEdge);
      endOutputEdge(edge, corner);
    }
    if (edge.endVertex != index) {
      arriving_[edge.endVertex] = none;
      addPending(index, pending_[edge.id]);
      ++work_;
    }

    active_.remove(right);
    RAYSTROKE_OBSERVE("planar.leave", right, point, edge.endVertex != index);
  }

  sortLeavingEdges(index);
  std::uint32_t last = left;
  for (const std::uint32_t id : leaving_) {
    const std::uint32_t slot = active_.insertAfter(last);
    place(slot, point, id);
    auto& here = active_[slot];
    const auto& before = active_[last];
    last = slot;
    here.edge.windingDelta = pending_[id].windingDelta;
    RAYSTROKE_OBSERVE("planar.enter", slot, point, here.edge.end(), here.left(), here.edge.windingDelta);
    here.winding = windings_.add(before.winding, here.edge.windingDelta);
    here.label = windings_.label(here.winding);
    RAYSTROKE_OBSERVE("planar.count", slot, here.winding, here.label);
    if (here.label == before.label) {
      noded_ = false;
    } else if (corner == none) {
      corner = addPoint(point, leftEdge);
    }
    startOutputEdge(here.edge, corner, before.label, here.label);
  }
  if (last != left) checkNeighbours(left, active_[left].right());
  checkNeighbours(last, right);
}

/// Lists the edges that leave a vertex from left to right. Of those that overlap, the shortest stands for
/// all, and the rest of each longer one waits at the end of the next shorter.
inline void PlaneSweep::sortLeavingEdges(std::uint32_t vertex) {
  leaving_.clear();
  for (std::uint32_t id = vertex; id != none; id = pending_[id].next) {
    if (pending_[id].windingDelta != 0) leaving_.push_back(id);
  }
  if (leaving_.size() < 2) return;
  const auto turnBetween = [&](std::uint32_t a, std::uint32_t b) {
    const Vec2 start = vertices_.points[vertex];
    return turn(vertices_.points[pending_[a].endVertex] - start,
                vertices_.points[pending_[b].endVertex] - start);
  };
  if (const double order = turnBetween(leaving_[0], leaving_[1]); order != 0 && leaving_.size() == 2) {
    if (order > 0) std::swap(leaving_[0], leaving_[1]);
    return;
  }
  math::stableSort(leaving_.data(), leaving_.size(), [&](std::uint32_t a, std::uint32_t b) {
    const double toRight = turnBetween(b, a);
    return toRight != 0 ? toRight > 0 : pending_[a].endVertex > pending_[b].endVertex;
  });

  std::size_t kept = 0;
  for (std::size_t item = 0; item < leaving_.size(); ++item) {
    const std::uint32_t id = leaving_[item];
    const PendingEdge longer = pending_[id];
    if (longer.windingDelta == 0) continue;
    if (item + 1 == leaving_.size() || turnBetween(id, leaving_[item + 1]) != 0) {
      leaving_[kept++] = id;
      continue;
    }
    PendingEdge& shorter = pending_[leaving_[item + 1]];
    shorter.windingDelta = windings_.add(shorter.windingDelta, longer.windingDelta);
    if (shorter.tag < longer.tag) shorter.tag = longer.tag;
    if (shorter.endVertex != longer.endVertex) addPending(shorter.endVertex, longer);
    ++work_;
  }
  leaving_.resize(kept);
}

[[gnu::always_inline]] inline void PlaneSweep::place(std::uint32_t slot, Vec2 start, std::uint32_t id) {
  ActiveEdge& edge = active_[slot].edge;
  edge.id = id;
  edge.endVertex = pending_[id].endVertex;
  edge.start = start;
  edge.along = vertices_.points[edge.endVertex] - start;
  arriving_[edge.endVertex] = slot;
}

/// Two neighbours cross ahead if each ends on the far side of the other.
[[gnu::always_inline]] inline void PlaneSweep::checkNeighbours(std::uint32_t left, std::uint32_t right) {
  const ActiveEdge& a = active_[left].edge;
  const ActiveEdge& b = active_[right].edge;
  const int mayCross = int(cross(a.along, b.end() - a.start) >= 0) &
                       int(cross(b.along, a.end() - b.start) <= 0) & int(a.endVertex != b.endVertex);
  if (mayCross) [[unlikely]] {
    schedule(left, right);
  }
}

void PlaneSweep::schedule(std::uint32_t left, std::uint32_t right) {
  const ActiveEdge& a = active_[left].edge;
  const ActiveEdge& b = active_[right].edge;
  if (a.side(b.end()) <= 0 || b.side(a.end()) >= 0) return;

  const auto [point, rowError] = estimateIntersection(a, b);
  intersections_.push({point.y - rowError, left, a.id, b.id, float(2.5 * rowError)});
  RAYSTROKE_OBSERVE("planar.schedule", left, point);
}

/// Swaps the pair with the lowest intersection, if the next vertex lies beyond their crossing. A crossing on
/// the vertex's own row can wait, since both edges are on one side of it, unless one of them lies along that
/// row.
void PlaneSweep::takeIntersection(std::uint32_t nextVertex) {
  Intersection intersection = intersections_.pop();
  const ActiveEdge& a = active_[intersection.slot].edge;
  if (a.id != intersection.leftId) return;
  const std::uint32_t right = active_[intersection.slot].right();
  const ActiveEdge& b = active_[right].edge;
  if (b.id != intersection.rightId) return;

  const Vec2 next = vertices_.points[nextVertex];
  const bool surelyBelow = intersection.minRow + intersection.margin < next.y;
  const bool passed = a.along.y == 0 ? b.side(next) < 0 : surelyBelow || intersectBelow(a, b, next.y);
  if (passed) {
    swapAt(intersection.slot, right);
  } else {
    intersection.minRow = next.y + 0.5;
    intersections_.push(intersection);
  }
}

inline void PlaneSweep::swapAt(std::uint32_t left, std::uint32_t right) {
  noded_ = false;
  ++work_;
  auto& first = active_[left];
  auto& second = active_[right];
  const auto& before = active_[first.left()];
  std::swap(first.edge, second.edge);
  arriving_[first.edge.endVertex] = left;
  arriving_[second.edge.endVertex] = right;
  RAYSTROKE_OBSERVE("planar.swap", left, estimateIntersection(second.edge, first.edge).point);
  first.winding = windings_.add(before.winding, first.edge.windingDelta);
  const std::uint32_t below = std::exchange(first.label, windings_.label(first.winding));
  RAYSTROKE_OBSERVE("planar.count", left, first.winding, first.label);

  // Four faces meet here. Unless they match across one edge or the other, this is a corner of the output.
  const std::uint32_t west = before.label;
  const std::uint32_t above = first.label;
  const std::uint32_t east = second.label;
  if ((west != below || above != east) && (west != above || below != east)) {
    const std::uint32_t corner = addPoint(roundedIntersection(second.edge, first.edge), none);
    RAYSTROKE_OBSERVE("planar.round", estimateIntersection(second.edge, first.edge).point,
                      output_.points[corner]);
    for (const ActiveEdge* edge : {&first.edge, &second.edge}) {
      if (edge->outputEdge != none) endOutputEdge(*edge, corner);
    }
    startOutputEdge(first.edge, corner, west, above);
    startOutputEdge(second.edge, corner, above, east);
  }
  checkNeighbours(first.left(), left);
  checkNeighbours(right, second.right());
}

inline Vec2 PlaneSweep::roundedIntersection(const Segment& a, const Segment& b) const {
  const Vec2 point = estimateIntersection(a, b).point;
  if (snapDistance_ > 0) {
    for (const Vec2 end : {a.start, a.end(), b.start, b.end()}) {
      if (std::abs(end.x - point.x) <= snapDistance_ && std::abs(end.y - point.y) <= snapDistance_)
        return end;
    }
  }
  return math::rounded(point);
}

[[gnu::always_inline]] inline std::uint32_t PlaneSweep::addPoint(Vec2 point, std::uint32_t leftEdge) {
  output_.points.push_back(point);
  output_.leftEdges.push_back(leftEdge);
  return std::uint32_t(output_.points.size() - 1);
}

[[gnu::always_inline]] inline void PlaneSweep::endOutputEdge(const ActiveEdge& edge, std::uint32_t point) {
  output_.edges[edge.outputEdge].to = point;
  output_.arrivals.push_back(edge.outputEdge);
  RAYSTROKE_OBSERVE("planar.output", output_.points[output_.edges[edge.outputEdge].from],
                    output_.points[point]);
}

[[gnu::always_inline]] inline void PlaneSweep::startOutputEdge(ActiveEdge& edge, std::uint32_t point,
                                                               std::uint32_t left, std::uint32_t right) {
  edge.outputEdge = none;
  if (left == right) return;
  edge.outputEdge = std::uint32_t(output_.edges.size());
  const std::uint32_t tag = windings_.layered() ? 1 : pending_[edge.id].tag;
  output_.edges.push_back({point, none, left * tag, right * tag});
}

}  // namespace raystroke::planar
