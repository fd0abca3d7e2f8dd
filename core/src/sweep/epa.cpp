// The depth of overlap, by the expanding polytope algorithm of van den Bergen (2001): grow a polytope inside
// the difference, always at the face nearest to the origin, until that face can grow no more.

#include <cstdint>

#include "math/observe.hpp"
#include "raystroke/array.hpp"
#include "sweep/minkowski.hpp"

namespace raystroke::detail::sweep {

namespace {

/// Enough for round hulls of a thousand vertices about one centre. Past it the depth is too great, not too
/// small.
constexpr std::size_t maxVertices = 4096;

class Polytope {
 public:
  explicit Polytope(MinkowskiDifference& difference) : difference_(difference) {
    if (difference.planar()) {
      for (const Vec3& axis : {worldAxes[0], worldAxes[1], -worldAxes[0], -worldAxes[1]})
        difference.lowest(axis);
      height_ = 2 * difference.size();
    }
  }

  /// False where the difference is flat: difference.best() is then already the answer.
  bool start() {
    vertices_.reserve(32);
    faces_.reserve(64);
    Vec3 free[3] = {worldAxes[0], worldAxes[1], worldAxes[2]};
    vertices_.push_back(farthest(free[0]));
    for (int spanned = 0; spanned < 3; ++spanned) {
      if (!addFarthest(free + spanned, 3 - spanned)) return false;
      const Vec3 edge = vertices_[1] - vertices_[0];
      if (spanned == 0) free[1] = anyPerpendicular(edge);
      free[2] = perpendicular(edge, spanned == 0 ? free[1] : vertices_[2] - vertices_[0]);
    }
    const std::uint32_t left = dot(free[2], vertices_[3] - vertices_[0]) > 0 ? 2 : 1;
    const std::uint32_t right = 3 - left;
    addFace(0, left, right);
    addFace(left, 0, 3);
    addFace(right, left, 3);
    addFace(0, right, 3);
    return true;
  }

  bool expand() {
    const Face* nearest = faces_.begin();
    for (const Face& face : faces_) nearest = face.distance < nearest->distance ? &face : nearest;
    const Vec3 vertex = farthest(nearest->outward);
    const double reach = dot(nearest->outward, vertex);
    RAYSTROKE_OBSERVE("penetration.expand", -nearest->outward, reach, nearest->distance);

    if (reach - nearest->distance <= 4 * difference_.noise()) return false;
    cutFacesSeenFrom(vertex);
    vertices_.push_back(vertex);
    for (const Edge& edge : horizon_) addFace(edge.from, edge.to, vertices_.size() - 1);
    return !faces_.empty() && vertices_.size() < maxVertices && faces_.size() < 2 * maxVertices;
  }

 private:
  struct Face {
    std::uint32_t corners[3];
    Vec3 outward;
    double distance;
  };
  struct Edge {
    std::uint32_t from, to;
  };

  /// A 2D difference is extruded into a prism, so tall that its ends are never nearest.
  Vec3 farthest(const Vec3& direction) {
    if (!difference_.planar()) return difference_.lowest(-direction);
    const Vec3 flat = normalize({-direction.x, -direction.y, 0});
    return difference_.lowest(flat == Vec3{} ? worldAxes[0] : flat) +
           Vec3{0, 0, direction.z < 0 ? -height_ : height_};
  }

  bool addFarthest(const Vec3* directions, int count) {
    Vec3 best{};
    double widest = 0;
    for (int index = 0; index < 2 * count; ++index) {
      const Vec3 direction = directions[index / 2] * (index % 2 == 0 ? 1 : -1);
      const Vec3 vertex = farthest(direction);
      const double width = dot(direction, vertex - vertices_[0]);
      if (width > widest) {
        widest = width;
        best = vertex;
      }
    }
    vertices_.push_back(best);
    return widest > 4 * difference_.noise();
  }

  void addFace(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Vec3 outward = perpendicular(vertices_[b] - vertices_[a], vertices_[c] - vertices_[a]);
    if (outward != Vec3{}) faces_.push_back({{a, b, c}, outward, dot(outward, vertices_[a])});
  }

  /// Leaves the edges round the hole in horizon_.
  void cutFacesSeenFrom(const Vec3& vertex) {
    horizon_.clear();
    for (std::size_t index = faces_.size(); index-- > 0;) {
      Face& face = faces_[index];
      if (dot(face.outward, vertex) - face.distance <= difference_.noise()) continue;
      for (int corner = 0; corner < 3; ++corner)
        toggle({face.corners[corner], face.corners[(corner + 1) % 3]});
      face = faces_.back();
      faces_.pop_back();
    }
  }

  void toggle(Edge edge) {
    for (Edge& other : horizon_) {
      if (other.from != edge.to || other.to != edge.from) continue;
      other = horizon_.back();
      horizon_.pop_back();
      return;
    }
    horizon_.push_back(edge);
  }

  MinkowskiDifference& difference_;
  double height_ = 0;
  Array<Vec3> vertices_;
  Array<Face> faces_;
  Array<Edge> horizon_;
};

}  // namespace

void expandToNearestFace(MinkowskiDifference& difference) {
  Polytope polytope(difference);
  bool growing = polytope.start();
  while (growing) growing = polytope.expand();
}

}  // namespace raystroke::detail::sweep
