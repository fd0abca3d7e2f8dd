// Of up to fifteen separating axes, mostly one decides. This tries them all in float32, three at a time and
// without making them unit vectors, and leaves for the test in double those that rounding cannot rule out.

#include "sweep/axis_filter.hpp"

#include "math/simd.hpp"

namespace raystroke::detail::sweep {

namespace {

using simd::F32x4, simd::I32x4;

// A vector is x, y, z, x. Repeating a lane lets minima and maxima run over all four.
F32x4 lanesOf(double x, double y, double z) {
  const F32x4 rounded = simd::narrowed(simd::F64x2{x, y}, simd::F64x2{z, z});
  return __builtin_shufflevector(rounded, rounded, 0, 1, 2, 0);
}
F32x4 lanesOf(const Vec3& vector) { return lanesOf(vector.x, vector.y, vector.z); }
F32x4 next(F32x4 a) { return __builtin_shufflevector(a, a, 1, 2, 0, 1); }
F32x4 previous(F32x4 a) { return __builtin_shufflevector(a, a, 2, 0, 1, 2); }
F32x4 cross(F32x4 a, F32x4 b) { return next(a * next(b) - next(a) * b); }
F32x4 sum(F32x4 a) { return a + next(a) + previous(a); }
F32x4 greatest(F32x4 a) { return simd::max(a, simd::max(next(a), previous(a))); }
F32x4 least(F32x4 a) { return simd::min(a, simd::min(next(a), previous(a))); }

struct Matrix {
  F32x4 columns[3];

  F32x4 operator*(F32x4 a) const { return columns[0] * a[0] + columns[1] * a[1] + columns[2] * a[2]; }
  Matrix magnitudes() const { return {simd::abs(columns[0]), simd::abs(columns[1]), simd::abs(columns[2])}; }
  Matrix transposed() const {
    const auto& [x, y, z] = columns;
    return {F32x4{x[0], y[0], z[0], x[0]}, F32x4{x[1], y[1], z[1], x[1]}, F32x4{x[2], y[2], z[2], x[2]}};
  }
};

/// The times, as shares of the cast, between which the shadows on each axis may and surely do overlap.
class Intervals {
 public:
  explicit Intervals(float margin) : margin_(simd::splat(margin)) {}

  /// The shadows overlap while the mover's shift is within `reach` of `middle`. Axes are no longer than 1.
  void add(int group, F32x4 middle, F32x4 reach, F32x4 speed) {
    const auto ahead = F32x4(I32x4(middle) ^ (I32x4(speed) & INT32_MIN));
    const F32x4 pace = 1 / simd::max(simd::abs(speed), simd::splat(0x1p-40F));
    mayFrom_ = simd::max(mayFrom_, (ahead - reach - margin_) * pace);
    mayUntil_ = simd::min(mayUntil_, (ahead + reach + margin_) * pace);
    sureFrom_[group] = (ahead - reach + margin_) * pace;
    sureUntil_[group] = (ahead + reach - margin_) * pace;
    // Where even the sign of the speed is in doubt, the mover may come in from the far side.
    const auto inDoubt = (simd::abs(speed) <= margin_) & (sureUntil_[group] <= 1);
    latest_ = simd::max(latest_, inDoubt ? simd::splat(1.0F) : sureFrom_[group]);
  }

  std::optional<unsigned> deciding() const {
    // If the bodies meet at all, they first do so between these times.
    const F32x4 from = greatest(mayFrom_);
    const F32x4 until = simd::min(greatest(latest_), least(mayUntil_));
    if (from[0] > until[0]) return std::nullopt;
    // Unless it is the last to be entered, an axis can only prove a miss, and that up to the latest entry.
    const F32x4 latest = simd::min(greatest(latest_), simd::splat(1.0F));
    const auto open = [&](int group) {
      return ~simd::bits((sureFrom_[group] < from) & (sureUntil_[group] > latest)) & 7;
    };
    // Bits 0, 1 and 2 go to 0, 3 and 6.
    const auto spread = [](unsigned lanes) { return (lanes & 1) | (lanes & 2) << 2 | (lanes & 4) << 4; };
    return open(0) | open(1) << 3 | spread(open(2)) << 6 | spread(open(3)) << 7 | spread(open(4)) << 8;
  }

 private:
  F32x4 margin_;
  F32x4 mayFrom_{}, mayUntil_ = simd::splat(1.0F), latest_{};
  F32x4 sureFrom_[5], sureUntil_[5];
};

}  // namespace

std::optional<unsigned> decidingAxes(const Body& a, const Body& b, const Cast& cast) {
  using simd::abs;
  const Vec3 apart = b.center - a.center;
  const Vec3 travel = cast.velocity * cast.horizon;
  const double size = norm1(apart) + norm1(travel) + norm1(a.half) + std::abs(cast.depth) +
                      (b.isBox() ? norm1(b.half) : norm1(b.corners[1]) + norm1(b.corners[2]));
  if (!(size > 1e-200 && size < 1e200)) return allAxes;

  // In the mover's frame, and scaled so that all lengths together make 1.
  const double scale = 1 / size;
  const auto& [u, v, w] = a.axes;
  const Matrix toLocal{lanesOf(u.x, v.x, w.x), lanesOf(u.y, v.y, w.y), lanesOf(u.z, v.z, w.z)};
  const F32x4 offset = toLocal * lanesOf(apart * scale);
  const F32x4 move = toLocal * lanesOf(travel * scale);
  const F32x4 half = lanesOf(a.half * scale);
  const auto reachAcross = [half](F32x4 edge) {
    return abs(next(edge)) * previous(half) + abs(previous(edge)) * next(half);
  };
  Intervals intervals(0x1p-18F + float(std::abs(cast.depth) * scale));

  if (b.isBox()) {
    const Matrix edges{toLocal * lanesOf(b.axes[0]), toLocal * lanesOf(b.axes[1]),
                       toLocal * lanesOf(b.axes[2])};
    const Matrix toOther = edges.transposed();
    const F32x4 otherHalf = lanesOf(b.half * scale);
    const Matrix sizes = edges.magnitudes();
    intervals.add(0, toOther * offset, otherHalf + toOther.magnitudes() * half, toOther * move);
    intervals.add(1, offset, half + sizes * otherHalf, move);
    const auto addCrosses = [&](int edge, int second, int third) {
      const F32x4 along = edges.columns[edge];
      const F32x4 reach = sizes.columns[second] * otherHalf[third] + sizes.columns[third] * otherHalf[second];
      intervals.add(2 + edge, cross(along, offset), reach + reachAcross(along), cross(along, move));
    };
    addCrosses(0, 1, 2);
    addCrosses(1, 2, 0);
    addCrosses(2, 0, 1);
    return intervals.deciding();
  }

  const F32x4 second = toLocal * lanesOf(b.corners[1] * scale);
  const F32x4 third = toLocal * lanesOf(b.corners[2] * scale);
  // `toSecond` and `toThird` are the heights of those corners over the first.
  const auto add = [&](int group, F32x4 first, F32x4 toSecond, F32x4 toThird, F32x4 reach, F32x4 speed) {
    const F32x4 low = simd::min(simd::min(toSecond, toThird), F32x4{});
    const F32x4 high = simd::max(simd::max(toSecond, toThird), F32x4{});
    intervals.add(group, first + (low + high) * 0.5F, reach + (high - low) * 0.5F, speed);
  };
  const auto addCrosses = [&](int group, const Vec3& edge) {
    const F32x4 along = toLocal * lanesOf(edge * (1 / (norm1(edge) + 1e-300)));
    add(group, cross(along, offset), cross(along, second), cross(along, third), reachAcross(along),
        cross(along, move));
    return along;
  };
  const F32x4 normal = cross(addCrosses(2, b.corners[1]), addCrosses(4, b.corners[2]));
  addCrosses(3, b.corners[2] - b.corners[1]);
  intervals.add(0, sum(normal * offset), sum(abs(normal) * half), sum(normal * move));
  add(1, offset, second, third, half, move);
  return intervals.deciding();
}

}  // namespace raystroke::detail::sweep
