#include "planar/exact_writer.hpp"

#include "math/sort.hpp"
#include "planar/predicates.hpp"
#include "raystroke/limits.hpp"

namespace raystroke::planar {

namespace {

/// In steps: more than a vertex and an edge can both move.
constexpr double clearance = 2;
/// Nearly always one is enough. What is still too near after the last stays on the grid.
constexpr int snapRounds = 6;
/// How many of a ring's points are looked up in one go.
constexpr std::size_t batch = 64;

Vec2 columnKey(double x) { return {x, INFINITY}; }
Vec2 rowKey(double y) { return {INFINITY, y}; }

}  // namespace

void ExactWriter::addInput(const Lines& rings) {
  if (rings.lineCount() > 0) inputs_.expect(rings.end(rings.lineCount() - 1) - rings.begin(0));
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    const std::size_t end = rings.end(ring);
    for (std::size_t index = rings.begin(ring); index < end; ++index) {
      if ((index - rings.begin(ring)) % batch == 0 && inputs_.isLarge()) {
        for (std::size_t ahead = index; ahead < std::min(index + batch, end); ++ahead)
          inputs_.warmSlot(math::rounded(grid_.toSteps(rings.point(ahead))));
      }
      const Vec2 point = rings.point(index);
      const Vec2 next = rings.point(index + 1 < end ? index + 1 : rings.begin(ring));
      const Vec2 key = math::rounded(grid_.toSteps(point));
      inputs_.add(key, point);
      if (point.x == next.x && point.y != next.y) axisLines_.add(columnKey(key.x), point);
      if (point.y == next.y && point.x != next.x) axisLines_.add(rowKey(key.y), point);
    }
  }
}

void ExactWriter::findContacts(const SegmentIndex& index) {
  contacts_.clear();
  const auto test = [&](std::span<const SegmentIndex::Edge> edges,
                        std::span<const SegmentIndex::Edge> others) {
    for (const SegmentIndex::Edge& edge : edges) {
      const Vec2 along = edge.to - edge.from;
      const double reach = clearance * (std::abs(along.x) + std::abs(along.y));
      for (const SegmentIndex::Edge& other : others) {
        const Vec2 vertex = other.from;
        if (std::abs(cross(along, vertex - edge.from)) > reach || vertex == edge.from || vertex == edge.to)
          continue;
        if (!edge.isWithin(vertex, clearance)) continue;
        contacts_.push_back({std::uint32_t(&edge - index.edges().data()), edge.shareNearest(vertex), vertex});
      }
    }
  };
  index.visitNeighbours(clearance, [&](auto some, auto others) {
    test(some, others);
    if (some.data() != others.data()) test(others, some);
  });
}

void ExactWriter::drawSnapped(const SegmentIndex& index, Graph& graph) {
  math::stableSort(contacts_.data(), contacts_.size(), [](const Contact& a, const Contact& b) {
    return a.edge < b.edge || (a.edge == b.edge && a.share < b.share);
  });
  // Two vertices that are too near become one: the one that was given, or else the first.
  PointMap merged;
  for (const Contact& contact : contacts_) {
    for (const Vec2 end : {index.edges()[contact.edge].from, index.edges()[contact.edge].to}) {
      if (length(end - contact.vertex) > 2 * clearance) continue;
      const bool isEndGiven = inputs_.find(end) != nullptr;
      const bool keepsEnd = isEndGiven != (inputs_.find(contact.vertex) != nullptr)
                                ? isEndGiven
                                : precedes(end, contact.vertex);
      merged.add(keepsEnd ? contact.vertex : end, keepsEnd ? end : contact.vertex);
    }
  }
  const auto addPoint = [&](Vec2 point) {
    while (const Vec2* kept = merged.find(point)) point = *kept;
    graph.points.push_back(point);
    return std::uint32_t(graph.points.size() - 1);
  };
  const Contact* contact = contacts_.begin();
  for (std::uint32_t edge = 0; edge < index.edges().size(); ++edge) {
    std::uint32_t from = addPoint(index.edges()[edge].from);
    for (; contact != contacts_.end() && contact->edge == edge; ++contact) {
      const std::uint32_t to = addPoint(contact->vertex);
      graph.edges.push_back({std::exchange(from, to), to, 1, 0});
    }
    graph.edges.push_back({from, addPoint(index.edges()[edge].to), 1, 0});
  }
}

Vec2 ExactWriter::toUnits(Vec2 point, const PointMap& pinned) const {
  const Vec2 onGrid = grid_.toUnits(point);
  if (pinned.find(point)) return onGrid;
  if (const Vec2* given = inputs_.find(point)) return *given;
  const Vec2* column = axisLines_.find(columnKey(point.x));
  const Vec2* row = axisLines_.find(rowKey(point.y));
  return {column ? column->x : onGrid.x, row ? row->y : onGrid.y};
}

Failure ExactWriter::append(Overlay& overlay, Polygons& out) {
  if (overlay.result().edges.empty()) return std::nullopt;
  PointMap pinned;
  for (int round = 0;; ++round) {
    rings_.trace(overlay.result());
    const SegmentIndex index(rings_);
    findContacts(index);
    if (contacts_.empty()) break;
    if (round == snapRounds) {
      for (const Contact& contact : contacts_) {
        for (const Vec2 point :
             {contact.vertex, index.edges()[contact.edge].from, index.edges()[contact.edge].to}) {
          pinned.add(point, point);
        }
      }
      break;
    }
    drawSnapped(index, overlay.begin());
    if (!overlay.resolve(Rule::Positive)) return tooManyCrossings;
  }

  // A corner where a ring runs straight on is left out, unless another ring touches there.
  const Region& region = overlay.result();
  PointMap needed = pinned;
  degrees_.assign(region.points.size(), 0);
  for (const Edge& edge : region.edges) {
    const std::uint32_t start = edge.left != 0 ? edge.from : edge.to;
    if (std::exchange(degrees_[start], 1) != 0) needed.add(region.points[start], {});
  }
  for (const Rings::Ring& ring : rings_.all()) {
    const auto corners = rings_.corners(ring);
    const std::size_t first = out.coords.size();
    Vec2 previous = corners.back().point;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      if (index % batch == 0 && inputs_.isLarge()) {
        for (std::size_t ahead = index; ahead < std::min(index + batch, corners.size()); ++ahead)
          inputs_.warmSlot(corners[ahead].point);
      }
      const Vec2 point = corners[index].point;
      const Vec2 next = corners[index + 1 < corners.size() ? index + 1 : 0].point;
      const bool isStraight = turn(point - previous, next - point) == 0;
      previous = point;
      if (isStraight && !needed.find(point)) continue;
      const Vec2 written = toUnits(point, pinned);
      out.coords.push_back(written.x);
      out.coords.push_back(written.y);
    }
    out.coords.push_back(out.coords[first]);
    out.coords.push_back(out.coords[first + 1]);
    if (!ring.isHole) out.polygonOffsets.push_back(0);
    out.polygonOffsets.back() = std::uint32_t(out.ringOffsets.size());
    out.ringOffsets.push_back(std::uint32_t(out.coords.size() / 2));
  }
  return out.coords.size() / 2 > limits::outputVertices ? Failure(tooManyVertices) : std::nullopt;
}

}  // namespace raystroke::planar
