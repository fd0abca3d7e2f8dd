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

// These take a row's cell and the one below it.
F64x2 load(const double& from) { return simd::load<F64x2>(&from); }
Vec2Lanes pointsAt(Row row) { return {load(row.x()), load(row.y())}; }
Vec2Lanes directionsAt(Row row) { return {load(row.directionX()), load(row.directionY())}; }

[[maybe_unused]] Vec2Lanes outerNormal(Vec2Lanes direction, F64x2 sine) {
  return Vec2Lanes{direction.y, -direction.x} * (sine < 0 ? simd::splat(-1.0) : simd::splat(1.0));
}

[[maybe_unused]] F64x2 miterLength(F64x2 tangent) { return simd::sqrt(1 + tangent * tangent); }

}  // namespace

Where StationTable::segmentsAt(Row row) const {
  const auto endsSegment = [&](Row at) { return at < end && !(at.place().givenShape & AfterGap); };
  return {endsSegment(row + 1), endsSegment(row + 2)};
}

Where StationTable::cornersAt(Row row) const {
  const auto isCorner = [&](Row at) {
    return at < last() && at.place().keptShape != 0 && (at - 1).direction() != at.direction();
  };
  return {isCorner(row), isCorner(row + 1)};
}

void StationTable::measureSegments(bool withDistances) {
  const Row stop = end;
  stop.setPoint(last().point());
  (stop + 1).setPoint(last().point());
  stop.radius() = 0;
  for (Row row = firstUnmeasured; row < stop; row = row + 2) {
    const Vec2Lanes a = pointsAt(row), b = pointsAt(row + 1);
    const F64x2 span = simd::sqrt(dot(b - a, b - a));
    const Vec2Lanes direction = (b - a) * (1 / span);
    RAYSTROKE_OBSERVE(segmentsAt(row), "stroke.direction", a, b, span, direction);

    simd::store(&row.directionX(), direction.x);
    simd::store(&row.directionY(), direction.y);
    simd::store(&row.length(), span);
  }
  if (hasSteps) inheritDirections();
  if (withDistances) sumDistances();
  firstUnmeasured = std::max(firstUnmeasured, last());
}

/// A segment of no length keeps the direction of the one before it.
void StationTable::inheritDirections() const {
  for (Row row = firstUnmeasured; row < end; ++row) {
    if (row.length() != 0) continue;
    row.directionX() = (row - 1).directionX();
    row.directionY() = (row - 1).directionY();
  }
}

void StationTable::sumDistances() const {
  double sum = (firstUnmeasured - 1).distance();
  for (Row row = firstUnmeasured, stop = end; row < stop; ++row) {
    sum = row.place().range == (row - 1).place().range ? sum + (row - 1).length() : 0;
    row.distance() = sum;
  }
}

// Rows that are no corner get numbers too, NaN among them, which their patterns never keep.
template <bool Styled, bool Curved>
void StationTable::measureCorners(const planar::Pen& pen, bool trims) {
  const F64x2 longestMiter = simd::splat(std::max(pen.miterTangent, pen.slightTangent));
  const F64x2 steepest = simd::splat(steepestTrim);
  const Mask trimmable = trims ? ~Mask{} : Mask{};
  const F64x2 longestChord =
      simd::splat(pen.join == Join::Round ? std::max(pen.chordTangent, pen.slightTangent) : HUGE_VAL);
  for (Row before = begin(), stop = end - 2; before < stop; before = before + 2) {
    const Row row = before + 1;

    // The two segments part on the outside of the turn, and overlap on the inside.
    const Vec2Lanes in = directionsAt(before), out = directionsAt(row);
    const F64x2 sine = cross(in, out), onePlusCosine = dot(in + out, in + out) / 2;
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.corner", pointsAt(row), outerNormal(in, sine),
                      outerNormal(out, sine), load(row.radius()), sine);

    // The outer edges meet tan(half the turn) half widths past the end of each segment. This form of it
    // holds from a straight line to a hairpin, so it needs no branch.
    const F64x2 halfTangent = (simd::abs(sine) + 2 - onePlusCosine) / (simd::abs(sine) + onePlusCosine);
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.miter", pointsAt(row),
                      planar::miterPoint(outerNormal(in, sine), in, halfTangent), miterLength(halfTangent),
                      halfTangent);

    // A miter past the limit would be a spike, so it gives way to a bevel.
    const Mask pointed = halfTangent <= longestMiter;
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.limit", pointsAt(row), miterLength(halfTangent), pen.miterLimit,
                      pointed);

    // The inner edges meet as far back. Where both segments have room for that, they end there.
    const F64x2 radius = load(row.radius()), shorter = simd::min(load(before.length()), load(row.length()));
    const F64x2 reach = simd::min(trimShare * shorter / radius, steepest);
    const Mask even =
        Styled ? (load(before.radius()) == radius) & (load((row + 1).radius()) == radius) & trimmable
               : ~Mask{};
    const Mask trimmed = (halfTangent < reach) & even;
    RAYSTROKE_OBSERVE(cornersAt(row), "stroke.trim", pointsAt(row), halfTangent * radius, shorter, trimmed);

    // Where they stay whole, the inner point lies inside both, so the wedge laps over their ends and no crack
    // can open between them. A mask is NaN where it is set, and so sets no bound there.
    const F64x2 toMeeting = (1 + halfTangent * halfTangent) / 2;
    simd::store(&row.inset(), simd::min(toMeeting, F64x2(Mask(reach) | trimmed)));
    simd::store(&row.tangent(), halfTangent);

    const Mask needsArc = Curved ? halfTangent > longestChord : Mask{};
    const Mask bent = ((sine < 0) & std::int64_t(TurnsRight)) | (trimmed & std::int64_t(Trimmed)) |
                      (pointed & std::int64_t(Pointed)) | (needsArc & std::int64_t(Rounded));
    const Mask straight = Styled ? (sine == 0) & (onePlusCosine > 1) : Mask{};
    simd::store(&row.measuredShape(), straight ? Mask{Straight, Straight} : bent);
  }
}

template void StationTable::measureCorners<false, false>(const planar::Pen&, bool);
template void StationTable::measureCorners<false, true>(const planar::Pen&, bool);
template void StationTable::measureCorners<true, true>(const planar::Pen&, bool);

void StationTable::carryOver() {
  const Row kept = end - 2;
  for (std::ptrdiff_t column = 0; column < Row::lastingColumns; ++column)
    simd::store(&begin().at(column), simd::load<Mask>(&kept.at(column)));
  firstUnmeasured = begin() + (firstUnmeasured - kept);
  end = begin() + 2;
  hasSteps = false;
}

}  // namespace raystroke::detail::stroke
