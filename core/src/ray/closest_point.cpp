#include <bit>
#include <cmath>

#include "math/vec3.hpp"
#include "ray/checks.hpp"
#include "ray/extent.hpp"
#include "ray/traverse.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

namespace {

using namespace simd;

/// A point made ready to traverse() a tree. Its distances are squared, in the tree's frame, and lower bounds.
class TraversalPoint {
 public:
  TraversalPoint(const Bvh::Frame& frame, Vec3 point) : scale_(frame.scale) {
    // Clamping a distant point keeps the squares finite, and can only understate them.
    const F32x4 at = rounded(math::min(math::max(frame.toLocal(point), -farthest), farthest));
    for (int axis = 0; axis < 3; ++axis) at_[axis] = splat(at[axis]);
    error_ = 0x1p-22F * (std::abs(at[0]) + std::abs(at[1]) + std::abs(at[2])) + 0x1p-48F;
  }

  void shorten(double squared) {
    radius_ = float(math::min(std::sqrt(squared) * scale_, 0x1p50)) * (1 + 0x1p-20F) + error_;
  }
  float limit() const { return radius_ * radius_; }

  unsigned reaches(const Bvh::Node& node, F32x4& squared) const {
    squared = F32x4{};
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 below = load<F32x4>(node.bounds[axis][0]) - at_[axis];
      const F32x4 above = at_[axis] - load<F32x4>(node.bounds[axis][1]);
      const F32x4 gap = max(F32x4{}, max(below, above));
      squared += gap * gap;
    }
    return bits(squared <= limit());
  }

  /// A bit for each triangle that may be within the limit. No triangle is nearer than its nearest corner is
  /// along any one direction, and from afar the direction of its first corner makes that a close bound.
  unsigned reaches(const Mesh::LeafCorners& corners) const {
    F32x4 along[3] = {};
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 direction = load<F32x4>(corners.at[0][axis]) - at_[axis];
      for (int corner = 0; corner < 3; ++corner) {
        along[corner] += direction * (load<F32x4>(corners.at[corner][axis]) - at_[axis]);
      }
    }
    // The corners were rounded too. An unused lane is NaN, and fails the comparison.
    const F32x4 bound = simd::sqrt(along[0]) * (radius_ + 0x1p-20F) + 0x1p-100F;
    return bits(min(min(along[0], along[1]), along[2]) <= bound);
  }

 private:
  static constexpr Vec3 farthest{0x1p40, 0x1p40, 0x1p40};

  F32x4 at_[3];
  double scale_;
  /// How far rounding may have moved the point.
  float error_;
  float radius_ = 0x1p50F;
};

struct Nearest {
  Vec3 point;
  double squared;
};

/// Every candidate is a point of the triangle, so a sliver or a triangle with no area does no harm.
Nearest nearestOn(const Triangle& triangle, Vec3 target) {
  const Vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
  const Vec3 normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
  Nearest best{{}, HUGE_VAL};
  double weights[3];
  for (int side = 0; side < 3; ++side) {
    const Vec3 edge = corners[side + 1] - corners[side], offset = target - corners[side];
    weights[side] = dot(cross(edge, offset), normal);
    const double along = dot(offset, edge);
    const double whole = dot(edge, edge);
    const Vec3 step = edge * (along <= 0 ? 0 : math::min(along / whole, 1));
    const double squared = dot(offset - step, offset - step);
    if (squared < best.squared) best = {along >= whole ? corners[side + 1] : corners[side] + step, squared};
  }
  if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0) {
    const double total = weights[0] + weights[1] + weights[2];
    const Vec3 step =
        (triangle.b - triangle.a) * (weights[2] / total) + (triangle.c - triangle.a) * (weights[0] / total);
    const Vec3 gap = target - triangle.a - step;
    if (dot(gap, gap) < best.squared) best = {triangle.a + step, dot(gap, gap)};
  }
  return best;
}

}  // namespace

}  // namespace raystroke::ray

namespace raystroke {

Result<std::optional<ClosestPoint>> Mesh::closestPoint(Vec3 point) const {
  if (auto failure = ray::checkPoint(point, "point")) return *failure;
  if (triangleCount_ == 0) return std::optional<ClosestPoint>();

  ray::TraversalPoint traversal(tree_.frame(), point);
  ray::Nearest best{{}, HUGE_VAL};
  std::uint32_t owner = 0;
  ray::traverse(tree_, traversal, [&](std::uint32_t leaf) {
    LeafCorners scratch;
    for (unsigned candidates = traversal.reaches(corners(leaf, scratch)); candidates != 0;
         candidates &= candidates - 1) {
      const int lane = std::countr_zero(candidates);
      const ray::Nearest found = ray::nearestOn(triangle(leaf, lane), point);
      if (found.squared > best.squared) continue;
      const std::uint32_t index = tree_.leaves()[leaf].primitives[lane];
      if (found.squared < best.squared || index < owner) {
        best = found;
        owner = index;
      }
      traversal.shorten(best.squared);
    }
    return true;
  });
  return std::optional(ClosestPoint{best.point, std::sqrt(best.squared), owner});
}

}  // namespace raystroke
