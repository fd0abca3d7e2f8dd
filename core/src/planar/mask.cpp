#include "planar/mask.hpp"

#include <algorithm>

#include "planar/rings.hpp"

namespace raystroke::planar {

namespace {

SegmentIndex indexOf(const Region& region) {
  Rings rings;
  rings.trace(region);
  return SegmentIndex(rings);
}

void addEdge(Graph& graph, Vec2 from, Vec2 to) {
  const auto first = std::uint32_t(graph.points.size());
  graph.points.push_back(from);
  graph.points.push_back(to);
  graph.edges.push_back({first, first + 1, 1, 0});
}

/// Leads from a point that is not strictly inside a box to the box's lower left corner, or back, without
/// entering.
void addDetour(Graph& graph, const Bounds& box, Vec2 point, bool isWayBack) {
  const Vec2 onRim{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
  const bool byBottom = onRim.y == box.min.y || onRim.x == box.max.x;
  const Vec2 route[] = {point, onRim, byBottom ? Vec2{onRim.x, box.min.y} : Vec2{box.min.x, onRim.y},
                        box.min};
  for (int leg = 0; leg < 3; ++leg) addEdge(graph, route[leg + isWayBack], route[leg + !isWayBack]);
}

bool isStrictlyInside(const Bounds& box, Vec2 point) {
  return box.min.x < point.x && point.x < box.max.x && box.min.y < point.y && point.y < box.max.y;
}

}  // namespace

Mask::Mask(const Region& region) : edges_(indexOf(region)) {}

bool Mask::mayMeet(const Bounds& bounds) const {
  bool isNear = false;
  const Bounds box = bounds.grown(1);
  edges_.search([&](const Bounds& node) { return !isNear && node.meets(box); },
                [&](const SegmentIndex::Edge& edge) { isNear = isNear || edge.bounds().meets(box); });
  return isNear || edges_.windingAt(bounds.min) > 0;
}

// The edges that meet the box are kept whole, so that they cross others just where they would in the whole
// mask. Their loose ends are tied together round the outside, which changes the windings within by a
// constant.
void Mask::drawNear(const Bounds& box, Graph& graph) const {
  const std::size_t firstEdge = graph.edges.size();
  edges_.visit(box, [&](const SegmentIndex::Edge& edge) {
    addEdge(graph, edge.from, edge.to);
    if (!isStrictlyInside(box, edge.from)) addDetour(graph, box, edge.from, true);
    if (!isStrictlyInside(box, edge.to)) addDetour(graph, box, edge.to, false);
  });
  const Vec2 probe = box.min + Vec2{1.25, 1.5};
  const int missing = edges_.windingAt(probe) - graph.windingAt(probe, firstEdge);
  const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
  for (int ring = 0; ring < std::abs(missing); ++ring) {
    for (int side = 0; side < 4; ++side)
      addEdge(graph, corners[side + (missing < 0)], corners[side + (missing > 0)]);
  }
}

bool Mask::apply(Operation operation, Overlay& overlay) {
  if (overlay.result().edges.empty()) return true;
  Bounds bounds;
  for (const Vec2 point : overlay.result().points) bounds.add(point);
  Graph& both = overlay.begin();
  both.append(overlay.result());
  both.relabel(firstOperand);
  const std::size_t ownEdges = both.edges.size();
  const std::size_t ownPoints = both.points.size();
  drawNear(bounds.grown(roundingMargin), both);

  const std::size_t added = both.edges.size() - ownEdges;
  if (added == 0 && operation == Operation::Difference) return true;
  // So many detours could wind round a point outside the box more often than a Winding can tell.
  if (added >= firstOperand) {
    both.edges.resize(ownEdges);
    both.points.resize(ownPoints);
    for (const SegmentIndex::Edge& edge : edges_.edges()) addEdge(both, edge.from, edge.to);
  }
  return overlay.resolve(ruleOf(operation));
}

}  // namespace raystroke::planar
