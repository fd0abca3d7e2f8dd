#include "planar/ear_clipper.hpp"

#include <algorithm>
#include <bit>

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "planar/predicates.hpp"

namespace raystroke::planar {

namespace {

/// Whether `c` and `d` lie strictly on one side of the line through `a` and `b`.
bool areBeside(Vec2 a, Vec2 b, Vec2 c, Vec2 d) { return turn(b - a, c - a) * turn(b - a, d - a) > 0; }

}  // namespace

inline double EarClipper::turnAt(std::uint32_t before, std::uint32_t corner, std::uint32_t after) const {
  return turn(corners_[corner] - corners_[before], corners_[after] - corners_[corner]);
}

bool EarClipper::load(const Graph& graph) {
  const std::size_t size = graph.points.size();
  if (size > mostCorners) return false;
  count_ = 0;
  for (std::uint32_t index = 0; index < size; ++index) {
    const std::uint32_t next = index + 1 < size ? index + 1 : 0;
    if (graph.edges[index].to != next) return false;
    if (graph.points[index] != graph.points[next]) corners_[count_++] = graph.points[index];
  }
  if (count_ < 3) return false;

  // A simple ring turns its own way at its lowest corner.
  const auto lowest = std::uint32_t(std::min_element(corners_, corners_ + count_, precedes) - corners_);
  wasClockwise_ =
      turnAt((lowest > 0 ? lowest : count_) - 1, lowest, lowest + 1 < count_ ? lowest + 1 : 0) < 0;
  if (wasClockwise_) std::reverse(corners_, corners_ + count_);
  corners_[count_] = corners_[0];

  blockers_ = 0;
  int bottoms = 0;
  for (std::uint32_t corner = 0, before = count_ - 1; corner < count_; before = corner++) {
    const double bend = turnAt(before, corner, corner + 1);
    const bool comesDown = precedes(corners_[corner], corners_[before]);
    const bool goesUp = precedes(corners_[corner], corners_[corner + 1]);
    // It doubles straight back.
    if (bend == 0 && comesDown == goesUp) return false;
    bottoms += comesDown && goesUp;
    blockers_ |= CornerSet(bend <= 0) << corner;
  }
  const bool isConvex = blockers_ == 0 && bottoms == 1;
  return isConvex || !touchesItself();
}

bool EarClipper::touchesItself() const {
  using simd::F64x2;
  F64x2 low[mostCorners], high[mostCorners];
  for (std::uint32_t edge = 0; edge < count_; ++edge) {
    const auto from = simd::load<F64x2>(corners_ + edge), to = simd::load<F64x2>(corners_ + edge + 1);
    low[edge] = simd::min(from, to);
    high[edge] = simd::max(from, to);
    // The last edge and the first are neighbours too.
    for (std::uint32_t other = edge + 1 == count_; other + 1 < edge; ++other) {
      if (simd::bits((low[edge] > high[other]) | (low[other] > high[edge])) != 0) continue;
      const Vec2 a = corners_[edge], b = corners_[edge + 1], c = corners_[other], d = corners_[other + 1];
      if (!areBeside(a, b, c, d) && !areBeside(c, d, a, b)) return true;
    }
  }
  return false;
}

inline bool EarClipper::isEar(std::uint32_t before, std::uint32_t tip, std::uint32_t after) const {
  if (blockers_ >> tip & 1) return false;
  const Vec2 a = corners_[before], b = corners_[tip], c = corners_[after];
  for (CornerSet left = blockers_ & ~(CornerSet(1) << before | CornerSet(1) << after); left != 0;
       left &= left - 1) {
    const Vec2 point = corners_[std::countr_zero(left)];
    if (turn(a - c, point - c) >= 0 && turn(b - a, point - a) >= 0 && turn(c - b, point - b) >= 0)
      return false;
  }
  return true;
}

void EarClipper::clip(std::uint32_t first, std::uint32_t* indices) {
  std::uint8_t previous[mostCorners], next[mostCorners];
  for (std::uint32_t corner = 0, before = count_ - 1; corner < count_; before = corner++) {
    previous[corner] = std::uint8_t(before);
    next[before] = std::uint8_t(corner);
  }
  // Every simple ring has an ear, and stays simple without it.
  for (std::uint32_t left = count_, tip = 0; left > 2; tip = next[tip]) {
    const std::uint8_t before = previous[tip], after = next[tip];
    if (!isEar(before, tip, after)) continue;

    // The triangle at this corner holds no other, so it can be cut off.
    *indices++ = first + before;
    *indices++ = first + tip;
    *indices++ = first + after;
    next[before] = after;
    previous[after] = before;
    RAYSTROKE_OBSERVE("planar.ear", corners_[tip], corners_[before], corners_[after]);

    --left;
    for (const std::uint32_t corner : {before, after}) {
      if ((blockers_ >> corner & 1) && turnAt(previous[corner], corner, next[corner]) > 0)
        blockers_ &= ~(CornerSet(1) << corner);
    }
    // Passing over the next corner makes fewer slivers than a fan does.
    tip = after;
  }
}

}  // namespace raystroke::planar
