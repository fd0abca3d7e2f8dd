// Writes the rows of a stroke whose width or attributes change along its lines.

#include <bit>

#include "stroke/corner.hpp"
#include "stroke/stroker.hpp"

namespace raystroke::detail::stroke {

using simd::F32x4;
using simd::F64x2;
using simd::U32x4;

namespace {

F64x2 select(std::int32_t mask, F64x2 ifSet, F64x2 otherwise) {
  const auto bits = simd::Mask64x2(simd::I32x4{} + mask);
  return F64x2((simd::Mask64x2(ifSet) & bits) | (simd::Mask64x2(otherwise) & ~bits));
}

template <class Real>
[[gnu::always_inline]] inline void storeCorner(Real* to, const Corner& corner, const CornerPattern& pattern) {
  const auto storeRib = [&](std::uint32_t at, F64x2 normal) {
    storePair(to + 2 * at, corner.center + normal,
              select(pattern.isCut, corner.inner, corner.center - normal));
  };
  storePair(to + 2 * pattern.apexAt, select(pattern.isCentered, corner.center, corner.inner),
            corner.center + corner.miter);
  storeRib(pattern.inAt, corner.normalIn);
  storeRib(pattern.outAt, corner.normalOut);
}

/// Gives a station's vertices its value, and its two inner ends theirs, which differ where it is cut.
template <class T>
void storeAttribute(T* to, const CornerPattern& pattern, T value, T innerIn, T innerOut) {
  const U32x4 four = U32x4{} + std::bit_cast<std::uint32_t>(value);
  simd::store(to, four);
  simd::store(to + 2, four);
  simd::store(to + pattern.inAt + 1, innerIn);
  simd::store(to + pattern.outAt + 1, innerOut);
}

/// Where the next vertex and index go. It lives in registers for the length of a batch.
template <class Real>
struct StyledCursor {
  const planar::Pen& pen;
  F64x2 origin;
  Real* positions;
  TriangleWriter::Attributes to;
  Vertex firstVertex;
  Vertex* index;
  /// The Rib where the segment under way starts.
  U32x4 start;
  /// Counted from the batch's first.
  std::size_t vertex = 0;

  /// A Rib's last number is a count, not a vertex.
  U32x4 placed(U32x4 rib) const {
    return rib + ((U32x4{} + Vertex(firstVertex + vertex)) & U32x4{~0U, ~0U, ~0U, 0});
  }

  /// Each edge of the start makes a triangle with the end's left, and each edge of the end with the start's
  /// right.
  [[gnu::always_inline]] void closeSegment([[maybe_unused]] Row row, U32x4 end, std::int32_t isKept) {
    simd::store(index, __builtin_shufflevector(start, end, 0, 1, 4, 1));
    storeTwo(index + 4, __builtin_shufflevector(start, end, 2, 4, 2, 4));
    index += start[3] & isKept;
    simd::store(index, __builtin_shufflevector(start, end, 2, 6, 5, 2));
    storeTwo(index + 4, __builtin_shufflevector(end, end, 1, 0, 1, 0));
    index += end[3] & isKept;
    RAYSTROKE_OBSERVE(Where{isKept != 0}, "stroke.segment", asVec2((row - 1).point()), asVec2(row.point()));
  }

  /// Attributes are linear along a segment, so the inner ends of a cut corner take those of where they lie.
  [[gnu::always_inline]] void storeAttributes(Row row, const CornerPattern& pattern) {
    const Paint &before = (row - 1).paint(), &here = row.paint(), &after = (row + 1).paint();
    const F64x2 setback = select(pattern.isCut, simd::splat(row.tangent() * row.radius()), F64x2{});
    if (to.distances) {
      const double distance = row.distance();
      storeAttribute(to.distances + vertex, pattern, float(distance), float(distance - setback[0]),
                     float(distance + setback[0]));
    }
    if (!to.z && !to.colors) return;
    const F64x2 shares = select(pattern.isCut, setback / simd::load<F64x2>(&(row - 1).length()), F64x2{});
    const auto back = float(shares[0]), ahead = float(shares[1]);
    if (to.z) {
      storeAttribute(to.z + vertex, pattern, here.z, here.z + (before.z - here.z) * back,
                     here.z + (after.z - here.z) * ahead);
    }
    if (to.colors) {
      const F32x4 color = unpacked(here.color);
      storeAttribute(to.colors + vertex, pattern, here.color,
                     packed(color + (unpacked(before.color) - color) * back),
                     packed(color + (unpacked(after.color) - color) * ahead));
    }
  }

  /// Gives the next two vertices a row's own attributes, which are constant over an end, a join or a cap.
  [[gnu::always_inline]] void paintPair(std::size_t at, Row row) {
    const auto storeTwice = [at](auto* column, auto value) {
      storeTwo(column + at, U32x4{} + std::bit_cast<std::uint32_t>(value));
    };
    if (to.z) storeTwice(to.z, row.paint().z);
    if (to.distances) storeTwice(to.distances, float(row.distance()));
    if (to.colors) storeTwice(to.colors, row.paint().color);
  }

  [[gnu::always_inline]] void corner(Row row, unsigned shape) {
    const CornerPattern& pattern = cornerPatterns[shape & PatternBits];
    const F64x2 in = asPair((row - 1).direction()), out = asPair(row.direction());
    const double tangent = row.tangent();
    storeCorner(
        positions + 2 * vertex,
        Corner(pattern, row.point() - origin, in * row.radius(), out * row.radius(), tangent, row.inset()),
        pattern);
    if (to.normals) {
      // With normals no corner is trimmed, so none has an inner point.
      storeCorner(to.normals + 2 * vertex, Corner(pattern, F64x2{}, in, out, tangent, 0), pattern);
    }
    storeAttributes(row, pattern);
    closeSegment(row, placed(simd::load<U32x4>(&pattern.in)), pattern.hasSegment);
    start = placed(simd::load<U32x4>(&pattern.out));

    const U32x4 first = U32x4{} + Vertex(firstVertex + vertex);
    simd::store(index, first + simd::load<U32x4>(pattern.wedge));
    storeTwo(index + 4, first + simd::load<U32x4>(pattern.wedge + 4));
    index += pattern.wedgeIndexCount;
    RAYSTROKE_OBSERVE(Where{!(shape & Empty)}, "stroke.wedge", asVec2(row.point()),
                      pattern.wedgeIndexCount / 3);
    vertex += pattern.vertexCount;
  }

  template <bool IsStart>
  [[gnu::always_inline]] void lineEnd(Row row, unsigned shape) {
    const F64x2 outward = asPair(outwardAt<IsStart>(row));
    storeEnd(positions + 2 * vertex, row.point() - origin, outward, row.radius());
    if (to.normals) storeEnd(to.normals + 2 * vertex, F64x2{}, outward, 1);
    paintPair(vertex, row);
    if (IsStart) {
      start = placed(U32x4{0, 1, 1, 3});
    } else {
      closeSegment(row, placed(U32x4{1, 1, 0, 3}), shape & AfterGap ? 0 : -1);
    }
    vertex += 2;
  }

  template <bool IsStart>
  Vec2 outwardAt(Row row) const {
    return IsStart ? -row.direction() : (row - 1).direction();
  }

  /// Adds a station's round join or cap.
  [[gnu::always_inline]] void draw(Row row, unsigned shape) {
    Fan<Real> fan{positions + 2 * vertex,
                  to.normals ? to.normals + 2 * vertex : nullptr,
                  index,
                  row.point() - origin,
                  row.radius(),
                  Vertex(firstVertex + vertex)};
    if (!(shape & Capped)) {
      fan.drawRoundJoin(pen, row, shape);
    } else if (fan.radius != 0) {
      fan.drawCap(pen, row.point(),
                  (shape & Pinched) == LineStart ? outwardAt<true>(row) : outwardAt<false>(row));
    }
    const std::size_t end = fan.next - firstVertex;
    for (; vertex < end; vertex += 2) paintPair(vertex, row);
    vertex = end;
    index = fan.index;
  }
};

}  // namespace

template <class Real>
Row Stroker::writeStyledRows(Row row) {
  const Row end = makeRoomFrom(row);
  Vertex* const firstIndex = writer_.nextIndex();
  const auto indicesBefore = std::uint32_t(writer_.indicesWritten());
  StyledCursor<Real> cursor{pen_,
                            asPair(writer_.origin()),
                            writer_.nextPosition(Real{}),
                            writer_.nextAttributes(),
                            writer_.nextVertex(),
                            firstIndex,
                            start_};
  for (; row < end; ++row) {
    const unsigned shape = row.shape();
    if (shape & Disc) break;
    if ((shape & Pinched) == LineStart) {
      cursor.template lineEnd<true>(row, shape);
    } else if ((shape & Pinched) == LineEnd) {
      cursor.template lineEnd<false>(row, shape);
    } else if ((shape & Pinched) != Empty) {
      cursor.corner(row, shape);
    }
    if (shape & (Rounded | Capped)) cursor.draw(row, shape);
    ranges_[row.place().range] = indicesBefore + std::uint32_t(cursor.index - firstIndex);
  }
  start_ = cursor.start;
  writer_.advance(cursor.vertex, cursor.index - firstIndex);
  return row;
}

Row Stroker::writeStyledRows(Row row) {
  return writer_.isFloat64() ? writeStyledRows<double>(row) : writeStyledRows<float>(row);
}

}  // namespace raystroke::detail::stroke
