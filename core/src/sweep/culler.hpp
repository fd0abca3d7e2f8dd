#pragma once

#include "math/simd.hpp"
#include "raystroke/bvh.hpp"
#include "sweep/obstacles.hpp"

namespace raystroke::detail::sweep {

/// Tests a swept volume against four boxes or triangles of a tree at a time. The test is conservative: it
/// works in float32, widened by its error, and never culls what the mover touches. Besides the world's axes
/// it tests the mover's own, which culls most of what a bounding box would let through.
class Culler {
 public:
  using F32x4 = simd::F32x4;

  Culler(const Bvh::Frame& frame, const SweptVolume& swept);

  void shorten(double time) { limit_ = time < start_ ? -1 : float(min((time - start_) * speed_, 0x1p40)); }
  float limit() const { return limit_; }

  /// A bit for each lane that is reached. Raises `enter` to the distance before which it is not. `size` gets
  /// the sum of each box's half extents.
  unsigned reaches(const Bvh::Node& node, F32x4& enter, F32x4& size) const {
    Interval interval{enter, simd::splat(limit_)};
    F32x4 middle[3];
    F32x4 half[3];
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 low = simd::load<F32x4>(node.bounds[axis][0]) - origin_[axis];
      const F32x4 high = simd::load<F32x4>(node.bounds[axis][1]) - origin_[axis];
      interval.narrow(world_[axis], low, high);
      middle[axis] = (low + high) * 0.5F;
      half[axis] = (high - low) * 0.5F;
    }
    const unsigned reached = interval.nonEmpty() & simd::bits(simd::I32x4(half[0] >= 0));
    size = half[0] + half[1] + half[2];

    F32x4 low[3];
    F32x4 high[3];
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 at = dot(axes_[axis], middle);
      const F32x4 reach = dot(axisSizes_[axis], half);
      low[axis] = at - reach;
      high[axis] = at + reach;
    }
    narrowInOwnFrame(interval, low, high);
    enter = interval.enter;
    return reached & interval.nonEmpty();
  }

  /// Four triangles, as [corner][axis][lane].
  unsigned reaches(const float (&corners)[3][3][4], F32x4& enter) const {
    using simd::abs, simd::bits, simd::I32x4, simd::load, simd::max, simd::min, simd::splat, simd::sqrt;
    F32x4 own[3][3];
    for (int corner = 0; corner < 3; ++corner) {
      F32x4 point[3];
      for (int axis = 0; axis < 3; ++axis) point[axis] = load<F32x4>(corners[corner][axis]) - origin_[axis];
      for (int axis = 0; axis < 3; ++axis) own[corner][axis] = dot(axes_[axis], point);
    }
    F32x4 low[3];
    F32x4 high[3];
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = min(min(own[0][axis], own[1][axis]), own[2][axis]);
      high[axis] = max(max(own[0][axis], own[1][axis]), own[2][axis]);
    }
    Interval interval{enter, splat(limit_)};
    narrowInOwnFrame(interval, low, high);
    // Unused lanes are NaN.
    const unsigned reached = interval.nonEmpty() & bits(I32x4(low[0] <= high[0]));
    enter = interval.enter;
    if (reached == 0) return 0;

    // However rounding tilts this normal, it is an axis like any other, since all three corners are measured.
    F32x4 normal[3];
    F32x4 reach{};
    for (int axis = 0; axis < 3; ++axis) {
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      normal[axis] = (own[1][u] - own[0][u]) * (own[2][v] - own[0][v]) -
                     (own[1][v] - own[0][v]) * (own[2][u] - own[0][u]);
      reach += abs(normal[axis]) * half_[axis];
    }
    reach += radius_ * sqrt(dot(normal, normal) + 0x1p-120F);
    const F32x4 heights[3] = {dot(normal, own[0]), dot(normal, own[1]), dot(normal, own[2])};
    interval.narrow({reach, 1.0F / dot(normal, direction_)}, min(min(heights[0], heights[1]), heights[2]),
                    max(max(heights[0], heights[1]), heights[2]));
    if ((reached & interval.nonEmpty()) == 0) return 0;
    if (isSphere_) {
      narrowTowardEdges(interval, own);
    } else {
      narrowAcrossEdges(interval, own);
    }
    enter = interval.enter;
    return reached & interval.nonEmpty();
  }

 private:
  /// The mover's half width along some axis, and the distance that it travels for each unit along that axis.
  struct Slab {
    F32x4 reach, inverseSpeed;
  };

  /// The part of the path over which each lane may be touched. A NaN leaves it as it was.
  struct Interval {
    F32x4 enter, exit;

    void narrow(const Slab& slab, F32x4 low, F32x4 high) {
      const F32x4 first = (low - slab.reach) * slab.inverseSpeed;
      const F32x4 second = (high + slab.reach) * slab.inverseSpeed;
      enter = simd::max(enter, simd::min(first, second));
      exit = simd::min(exit, simd::max(first, second));
    }
    unsigned nonEmpty() const { return simd::bits(simd::I32x4(enter <= exit)); }
  };

  static F32x4 dot(const F32x4 (&a)[3], const F32x4 (&b)[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  void narrowInOwnFrame(Interval& interval, const F32x4 (&low)[3], const F32x4 (&high)[3]) const {
    using simd::max, simd::min, simd::splat, simd::sqrt;
    if (!isSphere_) {
      for (int axis = 0; axis < 3; ++axis) interval.narrow(own_[axis], low[axis], high[axis]);
      return;
    }
    // A sphere's first axis is its direction. What lies off to the side meets only a short chord of it.
    const F32x4 side = max(max(low[1], -high[1]), F32x4{});
    const F32x4 rise = max(max(low[2], -high[2]), F32x4{});
    const F32x4 chordSquared = radius_ * radius_ - side * side - rise * rise;
    const F32x4 chord = sqrt(max(chordSquared, F32x4{}));
    interval.enter = max(interval.enter, low[0] - chord);
    interval.exit = chordSquared < 0 ? splat(-1.0F) : min(interval.exit, high[0] + chord);
  }

  /// The axis from a sphere's centre, where it may first touch, to the nearest point of the triangle's edges.
  /// That is close to the normal of the contact, and so gives almost its very time.
  void narrowTowardEdges(Interval& interval, const F32x4 (&own)[3][3]) const {
    using simd::max, simd::min, simd::splat;
    F32x4 axis[3]{};
    F32x4 least = splat(HUGE_VALF);
    for (int corner = 0; corner < 3; ++corner) {
      const auto& start = own[corner];
      const auto& end = own[(corner + 1) % 3];
      const F32x4 edge[3] = {end[0] - start[0], end[1] - start[1], end[2] - start[2]};
      F32x4 way[3] = {start[0] - interval.enter, start[1], start[2]};
      const F32x4 share = min(max(F32x4{}, -dot(way, edge) / dot(edge, edge)), splat(1.0F));
      for (int part = 0; part < 3; ++part) way[part] += edge[part] * share;
      const F32x4 squared = dot(way, way);
      for (int part = 0; part < 3; ++part) axis[part] = squared < least ? way[part] : axis[part];
      least = min(least, squared);
    }
    const F32x4 heights[3] = {dot(axis, own[0]), dot(axis, own[1]), dot(axis, own[2])};
    interval.narrow({radius_ * simd::sqrt(dot(axis, axis) + 0x1p-120F), 1.0F / axis[0]},
                    min(min(heights[0], heights[1]), heights[2]),
                    max(max(heights[0], heights[1]), heights[2]));
  }

  /// The nine axes perpendicular to an edge of the mover and an edge of the triangle. A box mostly meets a
  /// fine mesh with its edges, so without these many triangles would go on to the test in double.
  void narrowAcrossEdges(Interval& interval, const F32x4 (&own)[3][3]) const {
    using simd::abs, simd::max, simd::min;
    for (int index = 0; index < 9; ++index) {
      const int edge = index / 3;
      const int u = index % 3;
      const int v = (u + 1) % 3;
      const auto& end = own[(edge + 1) % 3];
      const F32x4 alongU = own[edge][v] - end[v];
      const F32x4 alongV = end[u] - own[edge][u];
      const auto height = [&](const F32x4(&point)[3]) { return alongU * point[u] + alongV * point[v]; };
      // The last term keeps an edge whose products underflow from culling anything.
      const F32x4 reach = abs(alongU) * own_[u].reach + abs(alongV) * own_[v].reach + 0x1p-60F;
      interval.narrow({reach, 1.0F / height(direction_)},
                      min(min(height(own[0]), height(own[1])), height(own[2])),
                      max(max(height(own[0]), height(own[1])), height(own[2])));
    }
  }

  // In the tree's frame, each number in all four lanes.
  F32x4 origin_[3];
  Slab world_[3];
  F32x4 axes_[3][3], axisSizes_[3][3];
  // Along the mover's own axes.
  Slab own_[3];
  F32x4 direction_[3], half_[3], radius_;
  bool isSphere_;
  /// The distance along the path is (time - start_) * speed_.
  double start_, speed_;
  float limit_;
};

}  // namespace raystroke::detail::sweep
