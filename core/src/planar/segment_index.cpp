#include "planar/segment_index.hpp"

#include <bit>

namespace raystroke::planar {

SegmentIndex::SegmentIndex(const Lines& rings, std::size_t first, std::size_t last) {
  for (std::size_t ring = first; ring < last; ++ring) {
    const std::size_t end = rings.end(ring);
    for (std::size_t index = rings.begin(ring); index < end; ++index) {
      const Edge edge{rings.point(index), rings.point(index + 1 < end ? index + 1 : rings.begin(ring))};
      if (edge.from != edge.to) edges_.push_back(edge);
    }
  }
  firstLeaf_ = std::bit_ceil(edges_.size() / edgesPerLeaf + 1);
  nodes_.assign(2 * firstLeaf_, {});
  for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
    Bounds& leaf = nodes_[firstLeaf_ + edge / edgesPerLeaf];
    leaf.add(edges_[edge].from);
    leaf.add(edges_[edge].to);
  }
  for (std::size_t node = nodes_.size(); node-- > 2;) nodes_[node / 2].add(nodes_[node]);
}

int SegmentIndex::windingAt(Vec2 point) const {
  int winding = 0;
  visit({point, {INFINITY, point.y}}, [&](const Edge& edge) {
    if ((edge.from.y <= point.y) == (edge.to.y <= point.y)) return;
    const bool upward = edge.to.y > edge.from.y;
    if ((cross(edge.to - edge.from, point - edge.from) > 0) == upward) winding += upward ? 1 : -1;
  });
  return winding;
}

}  // namespace raystroke::planar
