#include "planar/ear_clipper.hpp"

#include <bit>

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "planar/predicates.hpp"

// Which way a corner turns cannot be predicted, so these loops count and mask where they could branch.

namespace raystroke::planar {

namespace {

using simd::F64x2;

F64x2 lanesOf(const Vec2& point) { return simd::load<F64x2>(&point); }

/// Never true wrongly, for the reason that turn() gives. A turn too slight for doubles counts as none.
bool clearlyTurnsLeft(F64x2 in, F64x2 out) {
  const F64x2 products = in * simd::swapped(out);
  return products[0] > products[1];
}

/// Whether a step goes forward along each axis and each diagonal. Tilted a little, none is square to a step.
simd::I32x4 headingsOf(F64x2 step) {
  constexpr double tilt = 0x1p-50;
  const auto alongAxes = simd::I32x4(step > simd::swapped(step) * tilt);
  const auto alongDiagonals = simd::I32x4(step > simd::swapped(step) * F64x2{1 + tilt, -1 - tilt});
  return __builtin_shufflevector(alongAxes, alongDiagonals, 0, 2, 4, 6);
}

/// Whether `c` and `d` lie strictly on one side of the line through `a` and `b`.
[[gnu::always_inline]] inline bool areBeside(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return turn(b - a, c - a) * turn(b - a, d - a) > 0;
}

}  // namespace

bool EarClipper::load(const Graph& graph) {
  if (graph.edges.size() < 3 || graph.edges.back().to != 0) return false;
  // Each ring's last edge leads back to its own first point, so there is just one.
  return load(graph.points.size(),
              [points = graph.points.data()](std::uint32_t index) { return lanesOf(points[index]); });
}

bool EarClipper::load(const Lines& rings, std::size_t ring, const Grid& grid) {
  const double* coords = rings.coords.data() + rings.begin(ring) * rings.stride;
  return load(rings.end(ring) - rings.begin(ring), [=, stride = rings.stride](std::uint32_t index) {
    const F64x2 steps =
        (simd::load<F64x2>(coords + index * stride) - lanesOf(grid.origin)) * grid.stepsPerUnit;
    return F64x2{std::nearbyint(steps[0]), std::nearbyint(steps[1])};
  });
}

bool EarClipper::load(std::size_t size, auto pointAt) {
  if (size < 3 || size > mostCorners) return false;
  const F64x2 origin = pointAt(0);
  F64x2 corner = origin, areaTerms{};
  std::uint32_t count = 0;
  const auto leadTo = [&](F64x2 next) {
    simd::store(forward_ + count, corner);
    simd::store(backward_ + (mostCorners - 1 - count), corner);
    count += simd::bits(corner != next) != 0;
    areaTerms += (corner - origin) * simd::swapped(next - origin);
    corner = next;
  };
  for (std::uint32_t index = 1; index < size; ++index) leadTo(pointAt(index));
  leadTo(origin);
  if (count < 3) return false;
  count_ = count;

  // Should rounding give a sliver the wrong sense, it runs out of ears.
  wasClockwise_ = areaTerms[0] < areaTerms[1];
  corners_ = wasClockwise_ ? backward_ + (mostCorners - count) : forward_;
  corners_[count] = corners_[0];
  const bool isMonotone = surveyCorners();
  return isMonotone || !touchesItself();
}

inline bool EarClipper::surveyCorners() {
  std::uint32_t found = 0;
  const Vec2* corners = corners_;
  F64x2 here = lanesOf(corners[0]);
  F64x2 in = here - lanesOf(corners[count_ - 1]);
  simd::I32x4 headings = headingsOf(in), reversals{};
  for (std::uint32_t corner = 0, count = count_; corner < count; ++corner) {
    const F64x2 next = lanesOf(corners[corner + 1]), out = next - here;
    const bool blocks = !clearlyTurnsLeft(in, out);
    blockerXs_[found] = here[0];
    blockerYs_[found] = here[1];
    asBlocker_[corner] = Set(blocks) << found;
    found += blocks;
    const simd::I32x4 onward = headingsOf(out);
    reversals -= onward ^ headings;
    headings = onward;
    in = out;
    here = next;
  }
  // They are read in pairs.
  blockerXs_[found] = blockerYs_[found] = NAN;
  blockerCount_ = found;
  return simd::bits(reversals == 2) != 0;
}

bool EarClipper::touchesItself() const {
  // Rounding keeps numbers in order, so boxes that meet still do in floats, which are compared four at a
  // time.
  float wests[mostCorners], easts[mostCorners], souths[mostCorners], norths[mostCorners];
  for (std::uint32_t edge = 0; edge < count_; ++edge) {
    const F64x2 from = lanesOf(corners_[edge]), to = lanesOf(corners_[edge + 1]);
    const F64x2 low = simd::min(from, to), high = simd::max(from, to);
    wests[edge] = float(low[0]);
    souths[edge] = float(low[1]);
    easts[edge] = float(high[0]);
    norths[edge] = float(high[1]);
  }
  for (std::uint32_t edge = 2; edge < count_; ++edge) {
    Set near = 0;
    for (std::uint32_t four = 0; four + 1 < edge; four += 4) {
      const auto lanes = [&](const float* bounds) { return simd::load<simd::F32x4>(bounds + four); };
      near |= Set(simd::bits((lanes(wests) <= easts[edge]) & (lanes(easts) >= wests[edge]) &
                             (lanes(souths) <= norths[edge]) & (lanes(norths) >= souths[edge])))
              << four;
    }
    // Those before its neighbour. The last edge and the first are neighbours too.
    near &= (Set(1) << (edge - 1)) - 1 - (edge + 1 == count_);
    for (; near != 0; near &= near - 1) {
      const int other = std::countr_zero(near);
      const Vec2 a = corners_[edge], b = corners_[edge + 1], c = corners_[other], d = corners_[other + 1];
      if (!areBeside(a, b, c, d) && !areBeside(c, d, a, b)) return true;
    }
  }
  return false;
}

inline bool EarClipper::isEar(std::uint32_t before, std::uint32_t tip, std::uint32_t after,
                              bool isLast) const {
  const F64x2 a = lanesOf(corners_[before]), b = lanesOf(corners_[tip]), c = lanesOf(corners_[after]);
  const F64x2 in = b - a, out = c - b, back = a - c;
  if (!clearlyTurnsLeft(in, out)) return false;
  if (isLast) return true;
  Set inside = 0;
  for (std::uint32_t pair = 0; pair < blockerCount_; pair += 2) {
    const auto xs = simd::load<F64x2>(blockerXs_ + pair), ys = simd::load<F64x2>(blockerYs_ + pair);
    const auto notRightOf = [&](F64x2 start, F64x2 along) {
      return along[0] * (ys - start[1]) >= along[1] * (xs - start[0]);
    };
    inside |= Set(simd::bits(notRightOf(a, in) & notRightOf(c, out) & notRightOf(c, back))) << pair;
  }
  return (inside & ~(asBlocker_[before] | asBlocker_[tip] | asBlocker_[after])) == 0;
}

bool EarClipper::clip(std::uint32_t first, std::uint32_t* indices) const {
  // The corners that are left, in a queue that wraps round.
  std::uint8_t queue[mostCorners];
  for (std::uint32_t corner = 0; corner < mostCorners; ++corner) queue[corner] = std::uint8_t(corner);
  const bool isConvex = blockerCount_ == 0;
  std::uint32_t before = count_ - 1;
  for (std::uint32_t left = count_, head = 0, misses = 0; left > 2; ++head) {
    const std::uint32_t tip = queue[head % mostCorners], after = queue[(head + 1) % mostCorners];
    if (isConvex || isEar(before, tip, after, left == 3)) {
      // The triangle at this corner holds no other, so it can be cut off.
      *indices++ = first + before;
      *indices++ = first + tip;
      *indices++ = first + after;
      RAYSTROKE_OBSERVE("planar.ear", corners_[tip], corners_[before], corners_[after]);

      --left;
      misses = 0;
      // Passing over the next corner makes fewer slivers than a fan does.
      before = after;
      ++head;
    } else {
      if (++misses == left) return false;
      before = tip;
    }
    queue[(head + left) % mostCorners] = std::uint8_t(before);
  }
  return true;
}

}  // namespace raystroke::planar
