#include "planar/pieces.hpp"

namespace raystroke::planar {

using math::rightOf;

namespace {

std::uint32_t vertexLabel(std::uint32_t vertex) { return 2 * vertex + 1; }
std::uint32_t segmentLabel(std::uint32_t vertex) { return 2 * vertex + 2; }

}  // namespace

Source Pieces::sourceOf(std::uint32_t label) const {
  const std::uint32_t vertex = (label - 1) / 2;
  const std::uint32_t from = centerlines_.vertices[vertex].source;
  if (label == vertexLabel(vertex)) return {from, from};
  // Of repeated points, the last starts the next segment.
  const std::uint32_t to = centerlines_.vertices[vertex + 1].source;
  return {to > from ? to - 1 : from, to};
}

// A run of vertices takes in the one after it too. Runs that only met would leave slivers once rounded.
void Pieces::draw(std::size_t first, std::size_t last, Graph& graph) const {
  for (auto index = std::uint32_t(first); index <= last && index < count(); ++index) {
    const Centerlines::Vertex& here = centerlines_.vertices[index];
    const Centerlines::Path& path = centerlines_.paths[here.path];
    const std::uint32_t end = path.last - path.isRing;
    if (index > end) continue;

    if (index == path.first && !path.isRing) {
      drawCap(index, -here.direction, graph);
      if (hulls_ || index == end) drawCap(index, here.direction, graph);
    }
    if (index > path.first) {
      // What the hulls leave of a disc is the part ahead of the segment that arrives at it.
      if (hulls_) {
        drawFront(index, sidesAlong(index - 1), centerlines_.vertices[index - 1].direction, graph);
      } else if (index == path.last) {
        drawCap(index, here.direction, graph);
      } else {
        drawJoin(index, graph);
      }
    }
    if (index < end) {
      drawSegment(index, graph);
    } else if (path.isRing && first > path.first) {
      drawSegment(path.first, graph);
    }
  }
}

Sides Pieces::sidesAlong(std::uint32_t segment) const {
  const Centerlines::Vertex& from = centerlines_.vertices[segment];
  const double shrink = hulls_ ? from.radius - centerlines_.vertices[segment + 1].radius : 0;
  return sidesOf(from.direction, leanOf(shrink, from.length));
}

Pen::Pivot Pieces::pivotAt(std::uint32_t vertex, Graph& graph) const {
  return {graph, centerlines_.vertices[vertex].point, centerlines_.vertices[vertex].radius,
          vertexLabel(vertex)};
}

// Every piece has a corner on the centre line, so that neighbours share their edges exactly.
void Pieces::drawSegment(std::uint32_t segment, Graph& graph) const {
  const std::size_t firstCorner = graph.points.size();
  Sides sides = sidesAlong(segment);
  for (const std::uint32_t vertex : {segment, segment + 1}) {
    Pen::Pivot pivot = pivotAt(vertex, graph);
    pivot.label = segmentLabel(segment);
    for (const Vec2 radii : {sides.left, Vec2{0, 0}, sides.right}) pivot.corner(radii);
    std::swap(sides.left, sides.right);
  }
  graph.closeRing(firstCorner);
}

void Pieces::drawJoin(std::uint32_t vertex, Graph& graph) const {
  Vec2 in = centerlines_.vertices[vertex - 1].direction;
  Vec2 out = centerlines_.vertices[vertex].direction;
  if (in == out) return;
  if (cross(in, out) < 0) {
    // A turn to the right is a turn to the left on the way back.
    std::swap(in, out);
    in = -in;
    out = -out;
  }
  const std::size_t firstCorner = graph.points.size();
  const Pen::Pivot pivot = pivotAt(vertex, graph);
  pivot.corner(rightOf(in));
  pen_.joinTurn(pivot, in, out);
  pivot.corner(rightOf(out));
  pivot.corner({0, 0});
  graph.closeRing(firstCorner);
}

void Pieces::drawCap(std::uint32_t vertex, Vec2 direction, Graph& graph) const {
  if (pen_.cap != Cap::Butt) drawFront(vertex, {leftOf(direction), rightOf(direction)}, direction, graph);
}

void Pieces::drawFront(std::uint32_t vertex, Sides sides, Vec2 direction, Graph& graph) const {
  const std::size_t firstCorner = graph.points.size();
  const Pen::Pivot pivot = pivotAt(vertex, graph);
  pivot.corner(sides.right);
  if (pen_.cap == Cap::Round) {
    pen_.arcThrough(pivot, sides.right, direction, sides.left);
  } else {
    pen_.capEnd(pivot, direction, pen_.cap);
  }
  pivot.corner(sides.left);
  pivot.corner({0, 0});
  graph.closeRing(firstCorner);
}

}  // namespace raystroke::planar
