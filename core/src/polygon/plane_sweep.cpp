#include "plane_sweep.hpp"

#include "math/sort.hpp"

namespace raystroke::planar {

PlaneSweep::Outcome PlaneSweep::run(const Graph& input, const Options& options, Region& output) {
  windings_.reset(options.rule);
  active_.reset();
  crossings_.clear();
  load(input);
  output.clear();
  output.arrivals.clear();
  output.leftEdges.clear();
  output_ = &output;
  snapReach_ = options.snapReach;
  settled_ = true;
  work_ = 0;

  std::uint64_t allowance = options.work + windings_.cellCount() / 4;
  const auto overspent = [&] { return work_ + windings_.cellCount() / 4 > allowance; };
  for (std::uint32_t index = 0; index < vertices_.size(); ++index) {
    const Vertex& vertex = vertices_[index];
    allowance += options.workPerVertex;
    while (crossings_.hasDue(vertex.point.y)) {
      takeCrossing(vertex.point);
      if (overspent()) return Outcome::GaveUp;
    }
    if (passThrough(vertex)) continue;
    visit(index);
    if (overspent()) return Outcome::GaveUp;
  }
  return settled_ ? Outcome::Settled : Outcome::Redrawn;
}

[[gnu::noinline]] void PlaneSweep::load(const Graph& input) {
  vertexOfPoint_.resize(input.points.size());
  vertices_.resize(input.points.size());
  Vertex* vertices = vertices_.data();
  std::uint32_t* vertexOfPoint = vertexOfPoint_.data();
  std::uint32_t count = 0;
  Vec2 previous{NAN, NAN};
  for (const std::uint32_t index : order_.sort(input.points)) {
    const Vec2 point = input.points[index];
    count += int(point.x != previous.x) | int(point.y != previous.y);
    vertices[count - 1] = {previous = point, none, none};
    vertexOfPoint[index] = count - 1;
  }
  vertices_.resize(count);

  pending_.resize(input.edges.size());
  PendingEdge* pending = pending_.data();
  count = 0;
  for (const Edge& edge : input.edges) {
    const std::uint32_t from = vertexOfPoint[edge.from];
    const std::uint32_t to = vertexOfPoint[edge.to];
    if (from == to) continue;
    const bool upward = from < to;
    const Winding gain = windings_.gain(upward ? edge.left : edge.right, upward ? edge.right : edge.left);
    const std::uint32_t next = std::exchange(vertices[upward ? from : to].firstEdge, count);
    pending[count++] = {next, upward ? to : from, gain, edge.left | edge.right};
  }
  pending_.resize(count);
}

[[gnu::noinline]] void PlaneSweep::addPending(std::uint32_t from, PendingEdge edge) {
  edge.next = std::exchange(vertices_[from].firstEdge, std::uint32_t(pending_.size()));
  pending_.push_back(edge);
}

/// Most vertices have one edge in, one edge out and nothing else on them, and change no winding.
[[gnu::always_inline]] inline bool PlaneSweep::passThrough(const Vertex& vertex) {
  const auto [point, id, slot] = vertex;
  if (slot == none || id == none || pending_[id].next != none) return false;
  auto& here = active_[slot];
  const auto& left = active_[here.left()];
  if (left.edge.side(point) == 0 || active_[here.right()].edge.side(point) == 0) return false;

  place(slot, point, id);
  if (here.edge.drawn != none) {
    const std::uint32_t corner = addPoint(point, left.edge.drawn);
    finishDrawing(here.edge, corner);
    startDrawing(here.edge, corner, left.label, here.label);
  }
  watch(here.left(), slot);
  watch(slot, here.right());
  return true;
}

/// Ends or cuts every edge that reaches the vertex, and starts those that leave it.
[[gnu::noinline]] void PlaneSweep::visit(std::uint32_t index) {
  const Vertex& vertex = vertices_[index];
  const Vec2 point = vertex.point;
  std::uint32_t left = vertex.arriving;
  if (left == none) {
    left = active_.leftOf(point);
  } else {
    do left = active_[left].left();
    while (active_[left].edge.side(point) == 0);
  }
  const std::uint32_t leftEdge = active_[left].edge.drawn;
  std::uint32_t corner = none;

  std::uint32_t right;
  while (active_[right = active_[left].right()].edge.side(point) == 0) {
    const ActiveEdge& edge = active_[right].edge;
    if (edge.drawn != none) {
      if (corner == none) corner = addPoint(point, leftEdge);
      finishDrawing(edge, corner);
    }
    if (edge.endVertex != index) {
      vertices_[edge.endVertex].arriving = none;
      addPending(index, pending_[edge.id]);
      ++work_;
    }
    active_.remove(right);
  }

  gatherLeaving(vertex);
  std::uint32_t last = left;
  for (const std::uint32_t id : leaving_) {
    const std::uint32_t slot = active_.insertAfter(last);
    place(slot, point, id);
    auto& here = active_[slot];
    const auto& before = active_[std::exchange(last, slot)];
    here.edge.gain = pending_[id].gain;
    here.winding = windings_.add(before.winding, here.edge.gain);
    here.label = windings_.label(here.winding);
    if (here.label == before.label) {
      settled_ = false;
    } else if (corner == none) {
      corner = addPoint(point, leftEdge);
    }
    startDrawing(here.edge, corner, before.label, here.label);
  }
  if (last != left) watch(left, active_[left].right());
  watch(last, right);
}

/// Lists the edges that leave a vertex from left to right. Of those that overlap, the shortest stands for
/// all, and the rest of each longer one waits at the end of the next shorter.
inline void PlaneSweep::gatherLeaving(const Vertex& vertex) {
  leaving_.clear();
  for (std::uint32_t id = vertex.firstEdge; id != none; id = pending_[id].next) leaving_.push_back(id);
  const auto turnBetween = [&](std::uint32_t a, std::uint32_t b) {
    const Vec2 start = vertex.point;
    return turn(vertices_[pending_[a].endVertex].point - start,
                vertices_[pending_[b].endVertex].point - start);
  };
  stableSort(leaving_.data(), leaving_.size(), [&](std::uint32_t a, std::uint32_t b) {
    const double toRight = turnBetween(b, a);
    return toRight != 0 ? toRight > 0 : pending_[a].endVertex > pending_[b].endVertex;
  });

  std::size_t kept = 0;
  for (std::size_t item = 0; item < leaving_.size(); ++item) {
    const std::uint32_t id = leaving_[item];
    const PendingEdge longer = pending_[id];
    if (longer.gain == 0) continue;
    if (item + 1 == leaving_.size() || turnBetween(id, leaving_[item + 1]) != 0) {
      leaving_[kept++] = id;
      continue;
    }
    PendingEdge& shorter = pending_[leaving_[item + 1]];
    shorter.gain = windings_.add(shorter.gain, longer.gain);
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
  Vertex& end = vertices_[edge.endVertex];
  edge.start = start;
  edge.along = end.point - start;
  end.arriving = slot;
}

/// Two neighbours cross ahead if each ends on the far side of the other.
[[gnu::always_inline]] inline void PlaneSweep::watch(std::uint32_t left, std::uint32_t right) {
  const Segment& a = active_[left].edge;
  const Segment& b = active_[right].edge;
  const int mayCross =
      int(cross(a.along, b.end() - a.start) >= 0) & int(cross(b.along, a.end() - b.start) <= 0);
  if (mayCross) [[unlikely]] {
    schedule(left, right);
  }
}

[[gnu::noinline]] void PlaneSweep::schedule(std::uint32_t left, std::uint32_t right) {
  const ActiveEdge& a = active_[left].edge;
  const ActiveEdge& b = active_[right].edge;
  if (a.endVertex == b.endVertex || a.side(b.end()) <= 0 || b.side(a.end()) >= 0) return;
  const Meeting where = meeting(a, b);
  crossings_.push({where.point.y - where.rowError, where, left, a.id, b.id});
}

/// Swaps the first pair that is due, if the next vertex lies beyond their crossing. A crossing on the
/// vertex's own row can wait, since both edges are on one side of it, unless one of them lies along that row.
[[gnu::noinline]] void PlaneSweep::takeCrossing(Vec2 nextVertex) {
  Crossing crossing = crossings_.pop();
  const ActiveEdge& a = active_[crossing.slot].edge;
  if (a.id != crossing.leftId) return;
  const std::uint32_t right = active_[crossing.slot].right();
  const ActiveEdge& b = active_[right].edge;
  if (b.id != crossing.rightId) return;

  const auto [point, rowError] = crossing.meeting;
  const bool passed = a.along.y == 0 ? b.side(nextVertex) < 0
                                     : point.y + rowError < nextVertex.y || crossBelow(a, b, nextVertex.y);
  if (passed) {
    swapAt(crossing.slot, right, point);
  } else {
    crossing.due = nextVertex.y + 0.5;
    crossings_.push(crossing);
  }
}

inline void PlaneSweep::swapAt(std::uint32_t left, std::uint32_t right, Vec2 point) {
  settled_ = false;
  ++work_;
  auto& first = active_[left];
  auto& second = active_[right];
  const auto& before = active_[first.left()];
  std::swap(first.edge, second.edge);
  vertices_[first.edge.endVertex].arriving = left;
  vertices_[second.edge.endVertex].arriving = right;
  first.winding = windings_.add(before.winding, first.edge.gain);
  const std::uint32_t below = std::exchange(first.label, windings_.label(first.winding));

  // Four faces meet here. Unless they match across one edge or the other, this is a corner of the output.
  const std::uint32_t west = before.label, above = first.label, east = second.label;
  if ((west != below || above != east) && (west != above || below != east)) {
    if (snapReach_ > 0) {
      for (const Vec2 end : {first.edge.start, first.edge.end(), second.edge.start, second.edge.end()}) {
        if (std::abs(end.x - point.x) > snapReach_ || std::abs(end.y - point.y) > snapReach_) continue;
        point = end;
        break;
      }
    }
    const std::uint32_t corner = addPoint(rounded(point), none);
    for (const ActiveEdge* edge : {&first.edge, &second.edge}) {
      if (edge->drawn != none) finishDrawing(*edge, corner);
    }
    startDrawing(first.edge, corner, west, above);
    startDrawing(second.edge, corner, above, east);
  }
  watch(first.left(), left);
  watch(right, second.right());
}

inline std::uint32_t PlaneSweep::addPoint(Vec2 point, std::uint32_t leftEdge) {
  output_->points.push_back(point);
  output_->leftEdges.push_back(leftEdge);
  return std::uint32_t(output_->points.size() - 1);
}

inline void PlaneSweep::finishDrawing(const ActiveEdge& edge, std::uint32_t point) {
  output_->edges[edge.drawn].to = point;
  output_->arrivals.push_back(edge.drawn);
}

inline void PlaneSweep::startDrawing(ActiveEdge& edge, std::uint32_t point, std::uint32_t left,
                                     std::uint32_t right) {
  edge.drawn = none;
  if (left == right) return;
  edge.drawn = std::uint32_t(output_->edges.size());
  const std::uint32_t tag = windings_.layered() ? 1 : pending_[edge.id].tag;
  output_->edges.push_back({point, none, left * tag, right * tag});
}

}  // namespace raystroke::planar
