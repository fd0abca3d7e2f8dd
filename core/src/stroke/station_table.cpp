#include "stroke/station_table.hpp"

#include <algorithm>

namespace raystroke::detail::stroke {

using simd::F64x2;
using Mask = simd::Mask64x2;

namespace {

/// A corner is trimmed where the inner edges of its two segments meet within this share of either. Both may
/// then end at that point: what one loses the other covers, and neither turns inside out.
constexpr double trimShare = 0.49;
/// In a sharper corner, rounding moves the point where the inner edges meet too far to trim there.
constexpr double steepestTrim = 2e4;

F64x2 load(const double* from) { return simd::load<F64x2>(from); }

[[maybe_unused]] Vec2Lanes outerNormal(Vec2Lanes direction, F64x2 sine) {
  return Vec2Lanes{direction.y, -direction.x} * (sine < 0 ? simd::splat(-1.0) : simd::splat(1.0));
}

[[maybe_unused]] F64x2 miterLength(F64x2 tangent) { return simd::sqrt(1 + tangent * tangent); }

}  // namespace

inline Vec2Lanes StationTable::directionsAt(std::size_t row) const {
  return {load(directionX + row), load(directionY + row)};
}

Where StationTable::segmentsAt(std::size_t row) const {
  const auto isSegment = [&](std::size_t end) { return end < size && !(rows[end].givenShape & AfterGap); };
  return {isSegment(row + 1), isSegment(row + 2)};
}

Where StationTable::cornersAt(std::size_t row) const {
  const auto isCorner = [&](std::size_t at) {
    // A plain ring's seam is reported once.
    const bool comesAgain = (rows[at].givenShape & (AfterGap | Centered)) == AfterGap;
    return at + 1 < size && rows[at].keptShape != 0 && !comesAgain && direction(at - 1) != direction(at);
  };
  return {isCorner(row), isCorner(row + 1)};
}

void StationTable::measureSegments(bool withDistances) {
  const std::size_t end = size;
  rows[end].point = rows[end + 1].point = rows[end - 1].point;
  radius[end] = 0;
  for (std::size_t row = firstUnmeasured; row < end; row += 2) {
    const Vec2Lanes a = pointsAt(row), b = pointsAt(row + 1);
    const F64x2 span = simd::sqrt(dot(b - a, b - a));
    const Vec2Lanes direction = (b - a) * (1 / span);
    RAYSTROKE_OBSERVE(segmentsAt(row), "stroke.direction", a, b, span, direction);

    simd::store(directionX + row, direction.x);
    simd::store(directionY + row, direction.y);
    simd::store(length + row, span);
  }
  if (hasSteps) inheritDirections();
  if (withDistances) sumDistances();
  firstUnmeasured = std::max(firstUnmeasured, end - 1);
}

/// A segment of no length keeps the direction of the one before it.
void StationTable::inheritDirections() {
  for (std::size_t row = firstUnmeasured; row < size; ++row) {
    if (length[row] != 0) continue;
    directionX[row] = directionX[row - 1];
    directionY[row] = directionY[row - 1];
  }
}

void StationTable::sumDistances() {
  double sum = distance[firstUnmeasured - 1];
  for (std::size_t row = firstUnmeasured; row < size; ++row) {
    sum = rows[row].range == rows[row - 1].range ? sum + length[row - 1] : 0;
    distance[row] = sum;
  }
}

// Rows that are no corner get numbers too, NaN among them, which their patterns never keep.
template <bool Styled>
void StationTable::measureCorners(const planar::Pen& pen, bool trims) {
  const F64x2 longestMiter = simd::splat(std::max(pen.miterTangent, pen.slightTangent));
  const F64x2 trimmable = simd::splat(trims ? steepestTrim : -1);
  const F64x2 longestChord =
      simd::splat(pen.join == Join::Round ? std::max(pen.chordTangent, pen.slightTangent) : HUGE_VAL);
  for (std::size_t row = 1, end = size - 1; row < end; row += 2) {
    // The two segments part on the outside of the turn, and overlap on the inside.
    const Vec2Lanes in = directionsAt(row - 1), out = directionsAt(row);
    const F64x2 sine = cross(in, out), cosine = dot(in, out);
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.corner", pointsAt(row), outerNormal(in, sine),
                      outerNormal(out, sine), load(radius + row), sine);

    // The outer edges meet tan(half the turn) half widths past the end of each segment.
    const F64x2 halfTangent = simd::abs(math::halfTurnTangent(sine, cosine));
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.miter", pointsAt(row),
                      planar::miterPoint(outerNormal(in, sine), in, halfTangent), miterLength(halfTangent),
                      halfTangent);

    // A miter past the limit would be a spike, so it gives way to a bevel.
    const Mask pointed = halfTangent <= longestMiter;
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.limit", pointsAt(row), miterLength(halfTangent), pen.miterLimit,
                      pointed);

    // The inner edges meet as far back. Where both segments have room for that, they end there.
    const F64x2 here = load(radius + row);
    const F64x2 reach = trimShare * simd::min(load(length + row - 1), load(length + row)) / here;
    const Mask even = Styled ? (load(radius + row - 1) == here) & (load(radius + row + 1) == here) : ~Mask{};
    const Mask trimmed = (halfTangent < simd::min(reach, trimmable)) & even;
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.trim", pointsAt(row), halfTangent * here,
                      simd::min(load(length + row - 1), load(length + row)), trimmed);

    // Where they stay whole, the inner point lies inside both, so the wedge laps over their ends and no crack
    // can open between them.
    const F64x2 toMeeting = (1 + halfTangent * halfTangent) / 2;
    const F64x2 toLap = simd::min(simd::min(reach, toMeeting), simd::splat(steepestTrim));
    simd::store(inset + row, trimmed ? toMeeting : toLap);
    simd::store(tangent + row, halfTangent);

    const Mask needsArc = halfTangent > longestChord;
    const Mask bent = ((sine < 0) & std::int64_t(TurnsRight)) | (trimmed & std::int64_t(Trimmed)) |
                      (pointed & std::int64_t(Pointed)) | (needsArc & std::int64_t(Rounded));
    const Mask straight = Styled ? halfTangent == 0 : Mask{};
    simd::store(measuredShape + row, straight ? Mask{Straight, Straight} : bent);
  }
}

template void StationTable::measureCorners<false>(const planar::Pen&, bool);
template void StationTable::measureCorners<true>(const planar::Pen&, bool);

void StationTable::carryOver() {
  const std::size_t dropped = size - 2;
  std::copy_n(rows + dropped, 2, rows);
  for (double* column : {radius, distance, directionX, directionY, length})
    simd::store(column, load(column + dropped));
  firstUnmeasured -= dropped;
  size = 2;
  hasSteps = false;
}

}  // namespace raystroke::detail::stroke
