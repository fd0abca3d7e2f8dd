#pragma once

#include "math/simd.hpp"
#include "raystroke/bvh.hpp"
#include "sweep/obstacles.hpp"

namespace raystroke::detail::sweep {

/// A passage made ready to walk a tree, four boxes or triangles at a time. It works in float32, widened by
/// its error, so it lets through what the mover just misses but never culls what it touches. Besides the
/// world's axes it tests the mover's own, which spares most of what the mover's bounding box alone would
/// reach.
class Probe {
 public:
  using F32x4 = simd::F32x4;

  Probe(const Bvh::Frame& frame, const Passage& passage);

  void shorten(double time) { limit_ = time < start_ ? -1 : float(min((time - start_) * speed_, 0x1p40)); }
  [[gnu::always_inline]] float limit() const { return limit_; }

  /// A bit for each lane that is reached. Raises `enter` to the distance before which it is not.
  [[gnu::always_inline]] unsigned reaches(const Bvh::Node& node, F32x4& enter) const {
    Window window{enter, simd::splat(limit_)};
    F32x4 middle[3];
    F32x4 half[3];
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 low = simd::load<F32x4>(node.bounds[axis][0]) - origin_[axis];
      const F32x4 high = simd::load<F32x4>(node.bounds[axis][1]) - origin_[axis];
      window.narrow(world_[axis], low, high);
      middle[axis] = (low + high) * 0.5F;
      half[axis] = (high - low) * 0.5F;
    }
    const unsigned reached = window.open() & simd::bits(simd::I32x4(half[0] >= 0));
    enter = window.enter;
    if (reached == 0) return 0;

    F32x4 low[3];
    F32x4 high[3];
    for (int axis = 0; axis < 3; ++axis) {
      const F32x4 at = dot(axes_[axis], middle);
      const F32x4 reach = dot(axisSizes_[axis], half);
      low[axis] = at - reach;
      high[axis] = at + reach;
    }
    narrowInOwnFrame(window, low, high);
    enter = window.enter;
    return reached & window.open();
  }

  /// Four triangles, as [corner][axis][lane].
  [[gnu::always_inline]] unsigned reaches(const float (&corners)[3][3][4], F32x4& enter) const {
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
    Window window{enter, splat(limit_)};
    narrowInOwnFrame(window, low, high);
    // Unused lanes are NaN.
    const unsigned reached = window.open() & bits(I32x4(low[0] <= high[0]));
    enter = window.enter;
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
    window.narrow({reach, 1.0F / dot(normal, heading_)}, min(min(heights[0], heights[1]), heights[2]),
                  max(max(heights[0], heights[1]), heights[2]));
    if (!round_ && (reached & window.open()) != 0) narrowAcrossEdges(window, own);
    enter = window.enter;
    return reached & window.open();
  }

 private:
  /// The mover's half width along some axis, and the distance that it travels for each unit along that axis.
  struct Slab {
    F32x4 reach, pace;
  };

  /// The stretch of the way over which each lane may be touched. A NaN leaves it as it was.
  struct Window {
    F32x4 enter, exit;

    [[gnu::always_inline]] void narrow(const Slab& slab, F32x4 low, F32x4 high) {
      const F32x4 first = (low - slab.reach) * slab.pace;
      const F32x4 second = (high + slab.reach) * slab.pace;
      enter = simd::max(enter, simd::min(first, second));
      exit = simd::min(exit, simd::max(first, second));
    }
    [[gnu::always_inline]] unsigned open() const { return simd::bits(simd::I32x4(enter <= exit)); }
  };

  [[gnu::always_inline]] static F32x4 dot(const F32x4 (&a)[3], const F32x4 (&b)[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  [[gnu::always_inline]] void narrowInOwnFrame(Window& window, const F32x4 (&low)[3],
                                               const F32x4 (&high)[3]) const {
    using simd::abs, simd::bits, simd::I32x4, simd::load, simd::max, simd::min, simd::splat, simd::sqrt;
    if (!round_) {
      for (int axis = 0; axis < 3; ++axis) window.narrow(own_[axis], low[axis], high[axis]);
      return;
    }
    // A sphere's first axis is its heading. What lies off to the side meets only a short chord of it.
    const F32x4 side = max(max(low[1], -high[1]), F32x4{});
    const F32x4 rise = max(max(low[2], -high[2]), F32x4{});
    const F32x4 chordSquared = radius_ * radius_ - side * side - rise * rise;
    const F32x4 chord = sqrt(max(chordSquared, F32x4{}));
    window.enter = max(window.enter, low[0] - chord);
    window.exit = chordSquared < 0 ? splat(-1.0F) : min(window.exit, high[0] + chord);
  }

  /// The nine axes square to an edge of the mover and an edge of the triangle. A box mostly meets a fine mesh
  /// with its edges, so without these many triangles would go on to the test in double.
  [[gnu::always_inline]] void narrowAcrossEdges(Window& window, const F32x4 (&own)[3][3]) const {
    using simd::abs, simd::bits, simd::I32x4, simd::load, simd::max, simd::min, simd::splat, simd::sqrt;
#pragma GCC unroll 1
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
      window.narrow({reach, 1.0F / height(heading_)},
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
  F32x4 heading_[3], half_[3], radius_;
  bool round_;
  /// The distance along the way is (time - start_) * speed_.
  double start_, speed_;
  float limit_;
};

}  // namespace raystroke::detail::sweep
