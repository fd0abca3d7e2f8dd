#include "planar/rings.hpp"

#include "math/sort.hpp"

namespace raystroke::planar {

void Rings::trace(const Region& region) {
  rings_.clear();
  corners_.clear();
  corners_.reserve(region.edges.size());
  linkChains(region);

  // Each walk is met at its lowest, leftmost edge, after whatever lies to the left of that.
  for (std::uint32_t chain = 0, polygons = 0; chain < chains_.size(); ++chain) {
    if (chains_[chain].ring != none) continue;
    const std::uint32_t index = chains_[chain].firstEdge;
    const Edge& edge = region.edges[index];
    const bool sharesPoint = index > 0 && region.edges[index - 1].from == edge.from;
    const std::uint32_t neighbour = sharesPoint ? index - 1 : region.leftEdges[edge.from];
    const auto ringOnLeft = [&]() -> Ring& { return rings_[chains_[chainOfEdge_[neighbour]].ring]; };
    const bool outer = edge.left == 0;
    if (outer && neighbour != none) ringOnLeft().mayHoldIsland = true;
    walk(chain, outer ? polygons++ : ringOnLeft().polygon, outer);
  }
  placeCorners(region);
  math::stableSort(rings_.data(), rings_.size(), [](const Ring& a, const Ring& b) {
    return 2 * a.polygon + a.isHole < 2 * b.polygon + b.isHole;
  });
}

/// Links each chain that comes to a junction to the next clockwise, which bounds the same wedge of the
/// inside.
void Rings::linkChains(const Region& region) {
  const auto edgeCount = std::uint32_t(region.edges.size());
  chains_.clear();
  chainOfEdge_.resize(edgeCount);
  const Edge* edges = region.edges.data();
  const std::uint32_t* arrivals = region.arrivals.data();
  std::uint32_t* chainOfEdge = chainOfEdge_.data();
  std::uint32_t junction = 0;
  for (std::uint32_t point = 0, arrived = 0, left = 0; point < region.points.size(); ++point) {
    const std::uint32_t firstArrival = arrived, firstLeaving = left;
    while (arrived < edgeCount && edges[arrivals[arrived]].to == point) ++arrived;
    while (left < edgeCount && edges[left].from == point) ++left;
    const bool passesThrough = arrived == firstArrival + 1 && left == firstLeaving + 1;
    if (passesThrough && chains_[chainOfEdge[arrivals[firstArrival]]].mayGrow) {
      chainOfEdge[firstLeaving] = chainOfEdge[arrivals[firstArrival]];
      ++chains_[chainOfEdge[firstLeaving]].length;
      continue;
    }

    std::uint32_t first = none, previous = none;
    const auto follow = [&](std::uint32_t chain) {
      if (previous == none) first = chain;
      if (previous != none && chains_[chain].start == junction) chains_[previous].next = chain;
      previous = chain;
    };
    for (std::uint32_t edge = firstLeaving; edge < left; ++edge) {
      const bool rises = edges[edge].left != 0;
      chainOfEdge[edge] = std::uint32_t(chains_.size());
      chains_.push_back({edge, 1, rises ? junction : none, none, none, 0, rises, rises || passesThrough});
      follow(chainOfEdge[edge]);
    }
    for (std::uint32_t item = arrived; item > firstArrival; --item) {
      const std::uint32_t chain = chainOfEdge[arrivals[item - 1]];
      if (!chains_[chain].rises) chains_[chain].start = junction;
      follow(chain);
    }
    follow(first);
    ++junction;
  }
  placeOfJunction_.assign(junction, none);
}

/// Goes once round a face, and cuts off a ring whenever it comes back to a junction. In an outer walk the
/// ring with the first chain is the shell; all others are holes that touch it.
void Rings::walk(std::uint32_t firstChain, std::uint32_t polygon, bool outer) {
  open_.clear();
  std::uint32_t index = firstChain;
  do {
    placeOfJunction_[chains_[index].start] = std::uint32_t(open_.size());
    open_.push_back(index);
    index = chains_[index].next;
    const std::uint32_t place = placeOfJunction_[chains_[index].start];
    if (place == none) continue;

    const auto firstCorner = std::uint32_t(corners_.size());
    std::uint32_t corner = firstCorner;
    for (std::size_t item = place; item < open_.size(); ++item) {
      Chain& chain = chains_[open_[item]];
      chain.ring = std::uint32_t(rings_.size());
      chain.corner = chain.rises ? corner : corner + chain.length - 1;
      corner += chain.length;
      placeOfJunction_[chain.start] = none;
    }
    corners_.resize(corner);
    rings_.push_back(
        {firstCorner, corner - firstCorner, polygon, !outer || open_[place] != firstChain, false});
    open_.resize(place);
  } while (index != firstChain);
}

void Rings::placeCorners(const Region& region) {
  const std::uint32_t* chainOfEdge = chainOfEdge_.data();
  const Vec2* points = region.points.data();
  Chain* chains = chains_.data();
  Corner* corners = corners_.data();
  for (const Edge& edge : region.edges) {
    Chain& chain = chains[*chainOfEdge++];
    // A mask instead of a branch, since the direction cannot be predicted.
    const std::uint32_t falls = std::uint32_t(chain.rises) - 1;
    corners[chain.corner] = {points[edge.from ^ ((edge.from ^ edge.to) & falls)], edge.left | edge.right};
    chain.corner += falls | 1;
  }
}

}  // namespace raystroke::planar
