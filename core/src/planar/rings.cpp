#include "planar/rings.hpp"

#include "math/sort.hpp"

namespace raystroke::planar {

namespace {

/// With the inside on the left.
std::uint32_t startOf(const Edge& edge) { return edge.left != 0 ? edge.from : edge.to; }

}  // namespace

void Rings::trace(const Region& region) {
  rings_.clear();
  corners_.clear();
  corners_.reserve(region.edges.size());
  ringOfEdge_.assign(region.edges.size(), none);
  placeOfPoint_.assign(region.points.size(), none);
  linkEdges(region);

  // Each walk is met at its lowest, leftmost edge, after whatever lies to the left of that.
  for (std::uint32_t index = 0, polygons = 0; index < region.edges.size(); ++index) {
    if (ringOfEdge_[index] != none) continue;
    const Edge& edge = region.edges[index];
    const bool sharesPoint = index > 0 && region.edges[index - 1].from == edge.from;
    const std::uint32_t neighbour = sharesPoint ? index - 1 : region.leftEdges[edge.from];
    const bool outer = edge.left == 0;
    if (outer && neighbour != none) rings_[ringOfEdge_[neighbour]].mayHoldIsland = true;
    walk(region, index, outer ? polygons++ : rings_[ringOfEdge_[neighbour]].polygon, outer);
  }
  math::stableSort(rings_.data(), rings_.size(), [](const Ring& a, const Ring& b) {
    return 2 * a.polygon + a.isHole < 2 * b.polygon + b.isHole;
  });
}

/// Links each edge that comes to a point to the next clockwise, which bounds the same wedge of the inside.
void Rings::linkEdges(const Region& region) {
  const auto edgeCount = std::uint32_t(region.edges.size());
  nextEdges_.resize(edgeCount);
  for (std::uint32_t point = 0, arrived = 0, leaving = 0; point < region.points.size(); ++point) {
    std::uint32_t first = none, previous = none;
    const auto follow = [&](std::uint32_t edge) {
      if (previous == none) first = edge;
      if (previous != none && startOf(region.edges[edge]) == point) nextEdges_[previous] = edge;
      previous = edge;
    };
    for (; leaving < edgeCount && region.edges[leaving].from == point; ++leaving) follow(leaving);
    const std::uint32_t firstArrival = arrived;
    while (arrived < edgeCount && region.edges[region.arrivals[arrived]].to == point) ++arrived;
    for (std::uint32_t item = arrived; item > firstArrival; --item) follow(region.arrivals[item - 1]);
    follow(first);
  }
}

/// Goes once round a face, and cuts off a ring whenever it comes back to a point. In an outer walk the ring
/// with the first edge is the shell; all others are holes that touch it.
void Rings::walk(const Region& region, std::uint32_t firstEdge, std::uint32_t polygon, bool outer) {
  open_.clear();
  std::uint32_t index = firstEdge;
  do {
    placeOfPoint_[startOf(region.edges[index])] = std::uint32_t(open_.size());
    open_.push_back(index);
    index = nextEdges_[index];
    const std::uint32_t place = placeOfPoint_[startOf(region.edges[index])];
    if (place == none) continue;

    const auto count = std::uint32_t(open_.size() - place);
    const auto ring = std::uint32_t(rings_.size());
    rings_.push_back(
        {std::uint32_t(corners_.size()), count, polygon, !outer || open_[place] != firstEdge, false});
    Corner* corner = corners_.extend(count);
    for (std::size_t item = place; item < open_.size(); ++item) {
      const Edge& edge = region.edges[open_[item]];
      *corner++ = {region.points[startOf(edge)], edge.left | edge.right};
      placeOfPoint_[startOf(edge)] = none;
      ringOfEdge_[open_[item]] = ring;
    }
    open_.resize(place);
  } while (index != firstEdge);
}

}  // namespace raystroke::planar
