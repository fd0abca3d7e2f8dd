#include <bit>
#include <cmath>

#include "ray/checks.hpp"
#include "ray/vec3.hpp"
#include "ray/walk.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke {

namespace {

using namespace simd;
using ray::greater;
using ray::lesser;

/// Measures squared distance in the tree's frame, and never overstates it.
class PointProbe {
 public:
  PointProbe(const Bvh::Frame& frame, Vec3 point) : scale_(frame.scale) {
    const Vec3 local = frame.toLocal(point);
    for (int axis = 0; axis < 3; ++axis) {
      // Drawing a far point in keeps the squares finite, and can only understate them.
      const double at = lesser(greater(local[axis], -0x1p40), 0x1p40);
      const double half = 0x1p-22 * std::abs(at) + 0x1p-48;
      low_[axis] = splat(float(at - half));
      high_[axis] = splat(float(at + half));
    }
  }

  void shorten(double squared) {
    limit_ = float(lesser(squared * scale_ * scale_, 0x1p100)) * (1 + 0x1p-19F);
  }
  float limit() const { return limit_; }

  unsigned reaches(const Bvh::Node& node, F32x4& squared) const {
    squared = F32x4{};
    for (int axis = 0; axis < 3; ++axis) {
      squared += squaredGap(axis, load<F32x4>(node.bounds[axis][0]), load<F32x4>(node.bounds[axis][1]));
    }
    return bits(I32x4(squared <= limit_));
  }

  /// A bit for each triangle whose own box is within the limit.
  unsigned reaches(const Mesh::LeafCorners& corners) const {
    F32x4 squared{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto a = load<F32x4>(corners.at[0][axis]), b = load<F32x4>(corners.at[1][axis]),
                 c = load<F32x4>(corners.at[2][axis]);
      squared += squaredGap(axis, min(min(a, b), c), max(max(a, b), c));
    }
    return bits(I32x4(squared <= limit_));
  }

 private:
  /// The NaN of an unused lane comes through.
  F32x4 squaredGap(int axis, F32x4 from, F32x4 to) const {
    const F32x4 gap = max(max(from - high_[axis], low_[axis] - to), F32x4{});
    return gap * gap;
  }

  F32x4 low_[3], high_[3];
  double scale_;
  float limit_ = 0x1p101F;
};

struct Nearest {
  Vec3 point;
  double squared;
};

/// Every candidate is a point of the triangle, so a sliver or a triangle with no area does no harm.
[[gnu::noinline]] Nearest nearestOn(const Triangle& triangle, Vec3 target) {
  const Vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
  const Vec3 normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
  Nearest best{{}, HUGE_VAL};
  double weights[3];
#pragma GCC unroll 1
  for (int side = 0; side < 3; ++side) {
    const Vec3 edge = corners[side + 1] - corners[side], offset = target - corners[side];
    weights[side] = dot(cross(edge, offset), normal);
    const double along = dot(offset, edge), whole = dot(edge, edge);
    const Vec3 step = edge * (along <= 0 ? 0 : along >= whole ? 1 : along / whole);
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

Result<std::optional<ClosestPoint>> Mesh::closestPoint(Vec3 point) const {
  if (auto failure = ray::checkPoint(point, "point")) return *failure;
  if (triangleCount_ == 0) return std::optional<ClosestPoint>();

  PointProbe probe(tree_.frame(), point);
  Nearest best{{}, HUGE_VAL};
  std::uint32_t owner = 0;
  ray::walk(tree_, probe, [&](std::uint32_t leaf) {
    LeafCorners spare;
    for (unsigned kept = probe.reaches(corners(leaf, spare)); kept != 0; kept &= kept - 1) {
      const int lane = std::countr_zero(kept);
      const Nearest found = nearestOn(triangle(leaf, lane), point);
      if (found.squared > best.squared) continue;
      const std::uint32_t index = tree_.leaves()[leaf].primitives[lane];
      if (found.squared < best.squared || index < owner) best = found, owner = index;
      probe.shorten(best.squared);
    }
    return true;
  });
  return std::optional(ClosestPoint{best.point, std::sqrt(best.squared), owner});
}

}  // namespace raystroke
