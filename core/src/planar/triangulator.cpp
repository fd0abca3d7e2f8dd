#include "planar/triangulator.hpp"

#include "math/observe.hpp"
#include "planar/predicates.hpp"
#include "raystroke/limits.hpp"

namespace raystroke::planar {

Triangulator::Triangulator(const Grid& grid, Precision precision, Array<std::uint32_t>* labels)
    : grid_(grid), precision_(precision), labels_(labels) {
  triangles_.origin = grid.origin;
  triangles_.ranges.push_back(0);
}

void Triangulator::expect(std::size_t vertices) {
  // Growing an array and cutting it back leaves the room, and keeps many small steps cheap.
  const auto makeRoom = [](auto& items, std::size_t count) {
    items.extend(count);
    items.resize(items.size() - count);
  };
  makeRoom(triangles_.indices, 3 * vertices);
  makeRoom(triangles_.positions, precision_ == Precision::Float32 ? 2 * vertices : 0);
  makeRoom(triangles_.positions64, precision_ == Precision::Float64 ? 2 * vertices : 0);
}

bool Triangulator::add(const Region& region) {
  const auto edgeCount = std::uint32_t(region.edges.size());
  if (vertexCount_ + region.points.size() > limits::outputVertices) return false;
  expect(edgeCount);
  links_.clear();
  freeLink_ = none;
  fronts_.resize(edgeCount);
  for (std::uint32_t point = 0, arrived = 0, left = 0; point < region.points.size(); ++point) {
    const std::uint32_t firstArriving = arrived, firstLeaving = left;
    while (arrived < edgeCount && region.edges[region.arrivals[arrived]].to == point) ++arrived;
    while (left < edgeCount && region.edges[left].from == point) ++left;
    visit(region, point, {region.arrivals.data() + firstArriving, arrived - firstArriving}, firstLeaving,
          left);
  }
  triangles_.ranges.push_back(std::uint32_t(triangles_.indices.size()));
  return true;
}

bool Triangulator::addIfSimple(const Lines& rings, std::size_t ring) {
  return ears_.load(rings, ring, grid_) && addEars();
}

bool Triangulator::addIfSimple(const Graph& outline) {
  return ears_.load(outline) && !ears_.wasClockwise() && addEars();
}

bool Triangulator::addEars() {
  if (vertexCount_ + ears_.corners().size() > limits::outputVertices) return false;
  const std::size_t firstIndex = triangles_.indices.size();
  if (!ears_.clip(vertexCount_, triangles_.indices.extend(3 * (ears_.corners().size() - 2)))) {
    triangles_.indices.resize(firstIndex);
    return false;
  }
  addVertices(ears_.corners());
  triangles_.ranges.push_back(std::uint32_t(triangles_.indices.size()));
  return true;
}

inline void Triangulator::visit(const Region& region, std::uint32_t point,
                                std::span<const std::uint32_t> arriving, std::uint32_t firstLeaving,
                                std::uint32_t lastLeaving) {
  const Edge* edges = region.edges.data();
  point_ = region.points[point];
  label_ = 0;

  // Most points lie on one side of one face.
  if (arriving.size() == 1 && firstLeaving + 1 == lastLeaving && !labels_) {
    const End end = edges[firstLeaving].right != 0 ? Left : Right;
    fronts_[firstLeaving] = fronts_[arriving[0]];
    useVertexFor(1);
    extend(fronts_[end == Left ? firstLeaving : region.leftEdges[point]], end);
    return;
  }

  // Faces that lie between two of the point's edges end or begin here.
  for (std::size_t item = 0; item + 1 < arriving.size(); ++item) {
    if (edges[arriving[item]].right == 0) continue;
    useVertexFor(edges[arriving[item]].right);
    extend(fronts_[arriving[item]], Right);
  }
  for (std::uint32_t edge = firstLeaving; edge + 1 < lastLeaving; ++edge) {
    if (edges[edge].right == 0) continue;
    useVertexFor(edges[edge].right);
    const std::uint32_t link = addLink(point_, vertexCount_ - 1);
    fronts_[edge] = {{link, link}, link};
  }

  const std::uint32_t westLabel = edges[arriving.empty() ? firstLeaving : arriving.front()].left;
  const std::uint32_t eastLabel = edges[arriving.empty() ? lastLeaving - 1 : arriving.back()].right;
  Front* west = westLabel != 0 ? &fronts_[region.leftEdges[point]] : nullptr;
  Front east{};
  if (!arriving.empty()) {
    if (eastLabel != 0) east = fronts_[arriving.back()];
  } else if (west) {
    // The point splits a face. Both halves get a copy of the peak, and reach the point from there.
    const Link peak = links_[west->peak];
    const std::uint32_t copy = addLink(peak.point, peak.vertex);
    east.ends[Left] = east.ends[Right] = copy;
    if (west->peak != west->ends[Right]) {
      east.ends[Right] = west->ends[Right];
      links_[copy].next[Right] = peak.next[Right];
      links_[peak.next[Right]].next[Left] = copy;
    }
    west->ends[Right] = west->peak;
  }
  if (west) {
    useVertexFor(westLabel);
    extend(*west, Right);
  }
  if (eastLabel == 0) return;
  useVertexFor(eastLabel);
  extend(east, Left);

  if (firstLeaving < lastLeaving) {
    fronts_[lastLeaving - 1] = east;
  } else if (west) {
    // The two faces become one.
    const std::uint32_t next = links_[east.peak].next[Right];
    links_[west->peak].next[Right] = next;
    links_[next].next[Left] = west->peak;
    west->ends[Right] = east.ends[Right];
  }
}

inline void Triangulator::useVertexFor(std::uint32_t label) {
  if (labels_ ? label == label_ : label_ != 0) return;
  label_ = label;
  if (labels_) labels_->push_back(label);
  addVertices({&point_, 1});
}

[[gnu::always_inline]] inline void Triangulator::addVertices(std::span<const Vec2> points) {
  vertexCount_ += std::uint32_t(points.size());
  const auto addTo = [points, step = grid_.step]<class Real>(Array<Real>& positions) {
    Real* to = positions.extend(2 * points.size());
    for (const Vec2 point : points) {
      *to++ = Real(point.x * step);
      *to++ = Real(point.y * step);
    }
  };
  if (precision_ == Precision::Float32) {
    addTo(triangles_.positions);
  } else {
    addTo(triangles_.positions64);
  }
}

[[gnu::always_inline]] inline std::uint32_t Triangulator::addLink(Vec2 point, std::uint32_t vertex) {
  std::uint32_t link = freeLink_;
  if (link == none) {
    link = std::uint32_t(links_.size());
    links_.extend(1);
  } else {
    freeLink_ = links_[link].next[0];
  }
  links_[link] = {point, vertex, {none, none}};
  return link;
}

inline void Triangulator::release(std::uint32_t link) {
  links_[link].next[0] = std::exchange(freeLink_, link);
}

/// Adds the point at one end of a front, and fills the gap between it and the front with triangles.
void Triangulator::extend(Front& front, End end) {
  const std::uint32_t vertex = vertexCount_ - 1;
  const std::uint32_t added = addLink(point_, vertex);
  Link* links = links_.data();
  const int inward = 1 - end;
  const double sense = end == Left ? 1 : -1;
  std::uint32_t near = front.ends[end];
  while (near != front.ends[inward]) {
    const std::uint32_t far = links[near].next[inward];
    if (turn(links[near].point - point_, links[far].point - point_) * sense <= 0) break;

    std::uint32_t* triangle = triangles_.indices.extend(3);
    triangle[0] = vertex;
    triangle[1 + end] = links[near].vertex;
    triangle[2 - end] = links[far].vertex;
    RAYSTROKE_OBSERVE("planar.triangle", point_, links[near].point, links[far].point);
    release(near);
    near = far;
  }

  links[near].next[end] = added;
  links[added].next[inward] = near;
  front.ends[end] = added;
  front.peak = added;
  RAYSTROKE_OBSERVE("planar.front", point_, links[near].point);
}

}  // namespace raystroke::planar
