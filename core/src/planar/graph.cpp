#include "planar/graph.hpp"

namespace raystroke::planar {

void Graph::reverse() {
  for (Edge& edge : edges) std::swap(edge.left, edge.right);
}

void Graph::append(const Graph& other) {
  const auto shift = std::uint32_t(points.size());
  points.append(other.points);
  Edge* copy = edges.extend(other.edges.size());
  for (const Edge& edge : other.edges) *copy++ = {edge.from + shift, edge.to + shift, edge.left, edge.right};
}

void Graph::relabel(std::uint32_t label, std::size_t firstEdge) {
  for (Edge& edge : std::span(edges).subspan(firstEdge)) {
    edge.left = edge.left != 0 ? label : 0;
    edge.right = edge.right != 0 ? label : 0;
  }
}

int Graph::windingAt(Vec2 point, std::size_t firstEdge) const {
  int winding = 0;
  for (const Edge& edge : std::span(edges).subspan(firstEdge)) {
    winding +=
        windingOf(points[edge.from], points[edge.to], point) * (int(edge.left != 0) - int(edge.right != 0));
  }
  return winding;
}

void Graph::closeRing(std::size_t firstCorner) {
  if (firstCorner < points.size()) edges.back().to = std::uint32_t(firstCorner);
}

void Graph::addRing(const Lines& rings, std::size_t ring, const Grid& grid) {
  const std::size_t begin = rings.begin(ring), count = rings.end(ring) - begin;
  const auto first = std::uint32_t(points.size());
  Vec2* corners = points.extend(count);
  Edge* sides = edges.extend(count);
  // Copies, which the stores below cannot change.
  const Grid ownGrid = grid;
  const Lines ownRings = rings;
  for (std::uint32_t index = 0; index < count; ++index) {
    corners[index] = math::rounded(ownGrid.toSteps(ownRings.point(begin + index)));
    sides[index] = {first + index, first + index + 1, 1, 0};
    RAYSTROKE_OBSERVE("planar.corner", corners[index], 1);
  }
  closeRing(first);
}

}  // namespace raystroke::planar
