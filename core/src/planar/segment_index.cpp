#include "planar/segment_index.hpp"

#include <algorithm>
#include <bit>

#include "math/sort.hpp"

namespace raystroke::planar {

namespace {

constexpr std::uint32_t edgesPerLeaf = 8;

/// Moves the sixteen low bits to the even places.
std::uint32_t spread(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

}  // namespace

double SegmentIndex::Edge::shareNearest(Vec2 point) const {
  const Vec2 along = to - from;
  const double ahead = dot(point - from, along);
  return ahead <= 0 ? 0 : ahead >= dot(along, along) ? 1 : ahead / dot(along, along);
}

double SegmentIndex::Edge::squaredDistanceTo(Vec2 point) const {
  const Vec2 away = point - from - (to - from) * shareNearest(point);
  return dot(away, away);
}

SegmentIndex::SegmentIndex(const Lines& rings, std::size_t first, std::size_t last) {
  for (std::size_t ring = first; ring < last; ++ring) {
    const std::size_t end = rings.end(ring);
    for (std::size_t index = rings.begin(ring); index < end; ++index) {
      const Edge edge{rings.point(index), rings.point(index + 1 < end ? index + 1 : rings.begin(ring))};
      if (edge.from != edge.to) edges_.push_back(edge);
    }
  }
  build();
}

SegmentIndex::SegmentIndex(const Rings& rings) {
  for (const Rings::Ring& ring : rings.all()) {
    Vec2 previous = rings.corners(ring).back().point;
    for (const Rings::Corner& corner : rings.corners(ring)) {
      edges_.push_back({previous, corner.point});
      previous = corner.point;
    }
  }
  build();
}

void SegmentIndex::build() {
  Bounds all;
  for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
    const bool follows =
        edge > 0 && edges_[edge - 1].to == edges_[edge].from && leaves_.back().count < edgesPerLeaf;
    if (!follows) leaves_.push_back({0, edge, 0});
    ++leaves_.back().count;
    all.add(edges_[edge].from);
  }
  const double extent = std::max(all.max.x - all.min.x, all.max.y - all.min.y);
  if (leaves_.size() > 8 && extent > 0) {
    for (Leaf& leaf : leaves_) {
      const Vec2 cell = (edges_[leaf.first + leaf.count / 2].from - all.min) / extent * 65535;
      leaf.order = spread(std::uint32_t(cell.x)) | spread(std::uint32_t(cell.y)) << 1;
    }
    math::stableSort(leaves_.data(), leaves_.size(),
                     [](const Leaf& a, const Leaf& b) { return a.order < b.order; });
  }

  firstLeaf_ = std::bit_ceil(leaves_.size());
  nodes_.assign(2 * firstLeaf_, {});
  for (std::size_t node = firstLeaf_; node < firstLeaf_ + leaves_.size(); ++node) {
    nodes_[node].add(edgesOf(node)[0].from);
    for (const Edge& edge : edgesOf(node)) nodes_[node].add(edge.to);
  }
  for (std::size_t node = nodes_.size(); node-- > 2;) nodes_[node / 2].add(nodes_[node]);
}

int SegmentIndex::windingAt(Vec2 point) const {
  const Bounds ray{point, {INFINITY, point.y}};
  int winding = 0;
  search([&](const Bounds& box) { return box.meets(ray); },
         [&](const Edge& edge) { winding += windingOf(edge.from, edge.to, point); });
  return winding;
}

}  // namespace raystroke::planar
