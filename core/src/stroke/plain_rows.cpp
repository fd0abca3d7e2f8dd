// Writes the rows of a stroke in which nothing changes along a line, so that segments share their vertices.

#include <algorithm>

#include "stroke/corner.hpp"
#include "stroke/stroker.hpp"

namespace raystroke::detail::stroke {

using simd::F64x2;
using simd::U32x4;

namespace {

/// A pattern's indices, laid out so that three stores write them. A segment's two triangles are (left, right,
/// next left) and (right, next right, next left).
struct alignas(16) Strip {
  /// The first four of the segment that leaves. In place of its next left stands that of the one that
  /// arrives.
  Vertex opening[4];
  /// The last two of the segment that arrives, and then the wedge.
  Vertex closing[8];
  CornerPattern pattern;
};

constexpr unsigned stripBits = TurnsRight | Trimmed | Pointed;

constexpr auto strips = [] {
  std::array<Strip, stripBits + 1> all{};
  for (unsigned shape = 0; shape < all.size(); ++shape) {
    const CornerPattern& pattern = cornerPatterns[shape];
    all[shape] = {{pattern.out.left, pattern.out.right, pattern.in.left, pattern.out.right},
                  {pattern.in.right, pattern.in.left},
                  pattern};
    std::ranges::copy(pattern.wedge, all[shape].closing + 2);
  }
  return all;
}();

/// Where the next vertex and index go. It lives in registers for the length of a batch.
template <class Real, bool Curved>
struct PlainCursor {
  const planar::Pen& pen;
  F64x2 origin;
  Real* position;
  Vertex* index;
  /// The next vertex, in every lane.
  U32x4 next;
  /// The segment under way, as a Strip's opening.
  U32x4 opening;

  void advance(std::uint32_t vertices) {
    position += 2 * vertices;
    next += vertices;
  }

  /// `end` is the left and the right vertex across its end, and then the same again.
  void closeSegment([[maybe_unused]] Row row, U32x4 end) {
    // A segment's triangles join the vertices across its start to those across its end.
    simd::store(index, __builtin_shufflevector(opening, end, 0, 1, 6, 3));
    storeTwo(index + 4, __builtin_shufflevector(end, end, 1, 0, 1, 0));
    index += 6;
    RAYSTROKE_OBSERVE("stroke.segment", asVec2((row - 1).point()), asVec2(row.point()));
  }

  /// A ring's first corner has no segment before it yet, and its wedge overwrites what is stored of one.
  template <bool HasSegment>
  [[gnu::always_inline]] void corner(Row row, F64x2 in, F64x2 out) {
    const auto shape = unsigned(row.measuredShape());
    const Strip& strip = strips[shape & stripBits];
    const CornerPattern& pattern = strip.pattern;
    const Corner corner(pattern, row.point() - origin, in, out, row.tangent(), row.inset());
    storePair(position, corner.inner, corner.center + corner.miter);
    storePair(position + 2 * pattern.inAt, corner.center + corner.normalIn, corner.center - corner.normalIn);
    storePair(position + 2 * pattern.outAt, corner.center + corner.normalOut,
              corner.center - corner.normalOut);

    // A segment's triangles join the vertices across its start to those across its end.
    const U32x4 before = std::exchange(opening, next + simd::load<U32x4>(strip.opening));
    simd::store(index, __builtin_shufflevector(before, opening, 0, 1, 6, 3));
    RAYSTROKE_OBSERVE(Where{HasSegment}, "stroke.segment", asVec2((row - 1).point()), asVec2(row.point()));

    // The corner's pattern keeps as much of the wedge as it needs: two triangles, one or none.
    simd::store(index + (HasSegment ? 4 : 0), next + simd::load<U32x4>(strip.closing + (HasSegment ? 0 : 2)));
    simd::store(index + (HasSegment ? 8 : 2), next + simd::load<U32x4>(strip.closing + 4));
    index += (HasSegment ? 6 : 0) + pattern.wedgeIndexCount;
    RAYSTROKE_OBSERVE("stroke.wedge", asVec2(row.point()), pattern.wedgeIndexCount / 3);

    advance(pattern.vertexCount);
    if (Curved && (shape & Rounded)) {
      Fan<Real> fan = fanAt(corner.center, row.radius());
      fan.drawRoundJoin(pen, row, shape);
      advancePast(fan);
    }
  }

  /// What corner() keeps of one that is trimmed and pointed: two vertices, and no wedge.
  [[gnu::always_inline]] void smoothCorner(Row row, F64x2 in, F64x2 out) {
    const Strip& strip = strips[row.measuredShape() & stripBits];
    const Corner corner(strip.pattern, row.point() - origin, in, out, row.tangent(), row.inset());
    storePair(position, corner.inner, corner.center + corner.miter);

    const U32x4 before = std::exchange(opening, next + simd::load<U32x4>(strip.opening));
    simd::store(index, __builtin_shufflevector(before, opening, 0, 1, 6, 3));
    storeTwo(index + 4, next + simd::load<U32x4>(strip.closing));
    index += 6;
    RAYSTROKE_OBSERVE("stroke.segment", asVec2((row - 1).point()), asVec2(row.point()));
    advance(2);
  }

  /// Writes the corners up to the next row that is something else, and returns that.
  template <bool Smooth>
  [[gnu::always_inline]] Row corners(Row row, Row end) {
    const double radius = row.radius();
    F64x2 out = asPair((row - 1).direction()) * radius;
    do {
      const F64x2 in = std::exchange(out, asPair(row.direction()) * radius);
      if (Smooth && (row.measuredShape() & (Trimmed | Pointed)) == (Trimmed | Pointed)) {
        smoothCorner(row, in, out);
      } else {
        corner<true>(row, in, out);
      }
      ++row;
    } while (row < end && row.place().givenShape == 0);
    return row;
  }

  /// Returns what closeSegment() needs to come back to it.
  [[gnu::always_inline]] U32x4 openRing(Row row) {
    const Rib& in = strips[row.measuredShape() & stripBits].pattern.in;
    const U32x4 seam = next + U32x4{in.left, in.right, in.left, in.right};
    corner<false>(row, asPair((row - 1).direction()) * row.radius(), asPair(row.direction()) * row.radius());
    return seam;
  }

  template <bool IsStart>
  [[gnu::always_inline]] void lineEnd(Row row) {
    const F64x2 outward = IsStart ? -asPair(row.direction()) : asPair((row - 1).direction());
    const double radius = row.radius();
    F64x2 center = row.point() - origin;
    if (pen.cap == Cap::Square) {
      // A square cap moves the end of the line out by half the width.
      center += outward * radius;
      RAYSTROKE_OBSERVE("stroke.cap", asVec2(row.point()), asVec2(outward), radius, int(Cap::Square), 0);
    }
    storeEnd(position, center, outward, radius);
    if (IsStart) {
      opening = next + U32x4{0, 1, 0, 1};
    } else if (!Curved || !(row.place().givenShape & AfterGap)) {
      closeSegment(row, next + U32x4{1, 0, 1, 0});
    }
    advance(2);
    if (Curved && pen.cap == Cap::Round) {
      Fan<Real> fan = fanAt(center, radius);
      fan.drawCap(pen, row.point(), asVec2(outward));
      advancePast(fan);
    }
  }

  Fan<Real> fanAt(F64x2 center, double radius) const {
    return {position, nullptr, index, center, radius, next[0]};
  }

  void advancePast(const Fan<Real>& fan) {
    index = fan.index;
    advance(fan.next - next[0]);
  }
};

/// Fills whole groups of eight, so that most lines need one turn of the loop.
void fillColor(std::uint32_t* colors, std::size_t first, std::size_t end, const std::uint8_t* color) {
  const U32x4 four = U32x4{} + simd::load<std::uint32_t>(color);
  for (std::size_t vertex = first; vertex < end; vertex += 8) {
    simd::store(colors + vertex, four);
    simd::store(colors + vertex + 4, four);
  }
}

}  // namespace

template <class Real, bool Curved, bool Smooth>
[[gnu::noinline]] Row Stroker::writePlainRows(Row row) {
  const Row end = makeRoomFrom(row);
  const auto rowCount = std::size_t(end - row);
  Real* const firstPosition = writer_.nextPosition(Real{});
  Vertex* const firstIndex = writer_.nextIndex();
  std::uint32_t* const colors = writer_.nextAttributes().colors;
  const auto indicesBefore = std::uint32_t(writer_.indicesWritten());
  PlainCursor<Real, Curved> cursor{pen_,       asPair(writer_.origin()),       firstPosition,
                                   firstIndex, U32x4{} + writer_.nextVertex(), start_};
  const auto verticesWritten = [&] { return std::size_t(cursor.position - firstPosition) / 2; };
  const auto shapeAt = [](Row at) { return at.place().givenShape & Pinched; };

  // A turn for each line, or for as much of it as there is here.
  for (std::size_t colored = 0; row < end;) {
    if (row.place().givenShape == Neighbor) ++row;
    if (row == end) break;
    const std::uint32_t range = row.place().range;
    if (shapeAt(row) == LineStart) {
      cursor.template lineEnd<true>(row++);
    } else if (row.place().givenShape == AfterGap) {
      seam_ = cursor.openRing(row++);
    }
    if (row < end && row.place().givenShape == 0) row = cursor.template corners<Smooth>(row, end);
    if (row < end && shapeAt(row) == LineEnd) {
      cursor.template lineEnd<false>(row++);
    } else if (row < end && shapeAt(row) == RingEnd) {
      cursor.closeSegment(row++, seam_);
    }
    ranges_[range] = indicesBefore + std::uint32_t(cursor.index - firstIndex);
    if (colors && verticesWritten() > colored)
      fillColor(colors, std::exchange(colored, verticesWritten()), verticesWritten(),
                &options_.lineColors[4 * (range - 1)]);
  }
  isSmooth_ = 2 * verticesWritten() < 5 * rowCount;
  start_ = cursor.opening;
  writer_.advance(verticesWritten(), cursor.index - firstIndex);
  return row;
}

template <class Real>
Row Stroker::writePlainRows(Row row) {
  // The code for arcs takes registers from the loop, even where it never runs.
  if (hasArcs(options_)) return writePlainRows<Real, true, false>(row);
  return isSmooth_ ? writePlainRows<Real, false, true>(row) : writePlainRows<Real, false, false>(row);
}

Row Stroker::writePlainRows(Row row) {
  return writer_.isFloat64() ? writePlainRows<double>(row) : writePlainRows<float>(row);
}

}  // namespace raystroke::detail::stroke
