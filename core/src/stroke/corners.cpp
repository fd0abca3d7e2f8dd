// The loop that writes every station's vertices, the segment before it and its wedge.

#include <algorithm>
#include <bit>

#include "stroke/stroker.hpp"

namespace raystroke::detail::stroke {

using simd::F32x4;
using simd::F64x2;
using simd::U32x4;

namespace {

/// What the loop stores for one station, whatever it keeps.
constexpr std::size_t mostVertices = 8, mostIndices = 20;

F64x2 select(std::int32_t mask, F64x2 ifSet, F64x2 otherwise) {
  const auto bits = simd::Mask64x2(simd::I32x4{} + mask);
  return F64x2((simd::Mask64x2(ifSet) & bits) | (simd::Mask64x2(otherwise) & ~bits));
}

template <class T>
void storeTwo(T* to, U32x4 four) {
  std::memcpy(to, &four, 2 * sizeof(T));
}

/// A station's vertices, which its pattern puts in their places.
struct Corner {
  F64x2 center, normalIn, normalOut, inner, tip;

  /// `in` and `out` are unit directions, as (x, y) pairs.
  Corner(const CornerPattern& pattern, F64x2 point, double radius, F64x2 in, F64x2 out, double tangent,
         double inset)
      : center(point) {
    // A normal is a direction with x and y swapped and one of them negated. These are as long as the radius.
    const auto outward = simd::load<F64x2>(pattern.outward) * radius;
    normalIn = simd::swapped(in) * outward;
    normalOut = simd::swapped(out) * outward;
    RAYSTROKE_OBSERVE("stroke.normals", asVec2(center), asVec2(normalIn), asVec2(normalOut));

    inner = center - (normalIn + normalOut) * inset;
    tip = center + planar::miterPoint(normalIn, in, tangent * radius);
  }

  template <bool Styled, class Real>
  [[gnu::always_inline]] void store(Real* to, const CornerPattern& pattern) const {
    const auto innerEnd = [&](F64x2 normal) {
      return Styled ? select(pattern.isCut, inner, center - normal) : center - normal;
    };
    storePair(to + 2 * pattern.apexAt, Styled ? select(pattern.isCentered, center, inner) : inner, tip);
    storePair(to + 2 * pattern.inAt, center + normalIn, innerEnd(normalIn));
    storePair(to + 2 * pattern.outAt, center + normalOut, innerEnd(normalOut));
  }
};

/// Gives a station's vertices its value, and its two inner ends theirs, which differ where it is cut.
template <class T>
void storeAttribute(T* to, const CornerPattern& pattern, T value, T innerIn, T innerOut) {
  const U32x4 four = U32x4{} + std::bit_cast<std::uint32_t>(value);
  simd::store(to, four);
  simd::store(to + 2, four);
  simd::store(to + pattern.inAt + 1, innerIn);
  simd::store(to + pattern.outAt + 1, innerOut);
}

/// Attributes are linear along a segment, so the inner ends of a cut corner take those of where they lie.
[[gnu::always_inline]] inline void storeAttributes(const TriangleWriter::Attributes& to, std::size_t vertex,
                                                   const StationTable& table, std::size_t row,
                                                   const CornerPattern& pattern) {
  const StationTable::Row& before = table.rows[row - 1];
  const StationTable::Row& here = table.rows[row];
  const StationTable::Row& after = table.rows[row + 1];
  const F64x2 setback = select(pattern.isCut, simd::splat(table.tangent[row] * table.radius[row]), F64x2{});
  if (to.distances) {
    const double distance = table.distance[row];
    storeAttribute(to.distances + vertex, pattern, float(distance), float(distance - setback[0]),
                   float(distance + setback[0]));
  }
  if (!to.z && !to.colors) return;
  const F64x2 shares = select(pattern.isCut, setback / simd::load<F64x2>(table.length + row - 1), F64x2{});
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

/// Each edge of the start makes a triangle with the end's left, and each edge of the end with the start's
/// right. Both are Ribs; only a styled one has more than one edge, or none.
template <bool Styled>
Vertex* storeSegment(Vertex* index, U32x4 start, U32x4 end, std::int32_t isKept) {
  if constexpr (Styled) {
    simd::store(index, __builtin_shufflevector(start, end, 0, 1, 4, 1));
    storeTwo(index + 4, __builtin_shufflevector(start, end, 2, 4, 2, 4));
    index += start[3] & isKept;
    simd::store(index, __builtin_shufflevector(start, end, 2, 6, 5, 2));
    storeTwo(index + 4, __builtin_shufflevector(end, end, 1, 0, 1, 0));
    return index + (end[3] & isKept);
  } else {
    simd::store(index, __builtin_shufflevector(start, end, 0, 2, 4, 2));
    storeTwo(index + 4, __builtin_shufflevector(end, end, 2, 0, 2, 0));
    return index + (6 & isKept);
  }
}

/// What the pen draws on: it joins `apex` to each new edge of the rim.
template <class Real>
struct Fan {
  Real* position;
  float* normal;
  Vertex* index;
  F64x2 center;
  double radius;
  Vertex apex, rim, next;

  void corner(Vec2 radii) {
    const F64x2 unit = asPair(radii);
    storePair(position, center + unit * radius, center);
    position += 2;
    if (normal) storePair(std::exchange(normal, normal + 2), unit, unit);
    index[0] = apex;
    index[1] = rim;
    index[2] = rim = next++;
    index += 3;
  }
};

/// The outward direction at an end of a line.
Vec2 outwardAt(const StationTable& table, std::size_t row) {
  return (table.rows[row].givenShape & Pinched) == LineStart ? -table.direction(row)
                                                             : table.direction(row - 1);
}

/// Adds what lies between a bevel and its arc. `first` is the station's first vertex.
template <class Real>
void drawRoundJoin(Fan<Real>& fan, const planar::Pen& pen, const StationTable& table, std::size_t row,
                   Vertex first) {
  const unsigned shape = table.shape(row);
  const CornerPattern& pattern = cornerPatterns[shape & PatternBits];
  fan.rim = first + pattern.wedge[1];
  fan.apex = first + pattern.wedge[2];
  // Counter-clockwise, which in a turn to the right is from the segment that leaves.
  const std::size_t right = shape & TurnsRight;
  const Vec2 from = math::rightOf(table.direction(row - 1 + right)) * pattern.outward[0];
  const Vec2 to = math::rightOf(table.direction(row - right)) * pattern.outward[0];

  // Chords go round from one outer normal to the other, each within the tolerance of the arc.
  pen.arc(fan, from, to);
  RAYSTROKE_OBSERVE("stroke.roundJoin", asVec2(table.rows[row].point),
                    fan.next - first - pattern.vertexCount + 1);
}

/// Goes counter-clockwise round an end, between its two vertices.
template <class Real>
void drawCap(Fan<Real>& fan, const planar::Pen& pen, const StationTable& table, std::size_t row,
             Vertex first) {
  if (fan.radius == 0) return;
  fan.rim = first;
  fan.apex = first + 1;

  // The pen draws the cap, and each of its corners adds a triangle.
  pen.capEnd(fan, outwardAt(table, row), pen.cap);
  RAYSTROKE_OBSERVE("stroke.cap", asVec2(table.rows[row].point), outwardAt(table, row), fan.radius,
                    int(pen.cap), fan.next - first - 2);
}

/// Attributes are constant over a join or a cap.
void fillAttributes(const TriangleWriter::Attributes& to, std::size_t first, std::size_t end,
                    const StationTable& table, std::size_t row) {
  for (std::size_t vertex = first; vertex < end; ++vertex) {
    if (to.z) to.z[vertex] = table.rows[row].z;
    if (to.distances) to.distances[vertex] = float(table.distance[row]);
    if (to.colors) simd::store(to.colors + vertex, table.rows[row].color);
  }
}

}  // namespace

/// Returns the row up to which there is room.
std::size_t Stroker::makeRoomFrom(std::size_t row) {
  constexpr double verticesAtOnce = 4096;
  double onArc = pen_.sides / 2;
  const std::size_t count =
      std::clamp(std::size_t(verticesAtOnce / (mostVertices + onArc)), std::size_t{1}, table_.size - 1 - row);
  // The finest tolerances fit only because the line turns so little.
  if (const unsigned shape = table_.shape(row); count == 1 && !(shape & Capped && pen_.cap == Cap::Round))
    onArc = shape & Rounded ? onArc * std::min(table_.tangent[row], 1.0) : 0;
  const std::size_t added = std::size_t(onArc) + 3;
  writer_.makeRoom(count * (mostVertices + added), count * (mostIndices + 3 * added));
  return row + count;
}

template <class Real, bool Styled, bool Curved>
[[gnu::flatten]] std::size_t Stroker::writeCorners(std::size_t row) {
  const StationTable& table = table_;
  const std::size_t end = makeRoomFrom(row);
  Real* const positions = writer_.nextPosition(Real{});
  const TriangleWriter::Attributes attributes = writer_.nextAttributes();
  Vertex* const firstIndex = writer_.nextIndex();
  const auto indicesBefore = std::uint32_t(writer_.indicesWritten());
  const Vertex firstVertex = writer_.nextVertex();
  const F64x2 origin = asPair(writer_.origin());
  std::uint32_t* const ranges = ranges_.data();

  Vertex* index = firstIndex;
  std::size_t vertex = 0;
  U32x4 start = start_;
  F64x2 out = asPair(table.direction(row - 1));
  for (; row < end; ++row) {
    const unsigned shape = table.shape(row);
    if (Styled && (shape & Disc)) break;
    const Row& station = table.rows[row];
    const F64x2 in = std::exchange(out, asPair(table.direction(row)));
    const U32x4 first = U32x4{} + Vertex(firstVertex + vertex);
    const CornerPattern& pattern = cornerPatterns[shape & PatternBits];
    const Corner corner(pattern, station.point - origin, table.radius[row], in, out, table.tangent[row],
                        table.inset[row]);
    corner.store<Styled>(positions + 2 * vertex, pattern);
    if constexpr (Styled) {
      if (attributes.normals) {
        Corner(pattern, F64x2{}, 1, in, out, table.tangent[row], table.inset[row])
            .store<Styled>(attributes.normals + 2 * vertex, pattern);
      }
      storeAttributes(attributes, vertex, table, row, pattern);
    } else if (attributes.colors) {
      simd::store(attributes.colors + vertex, U32x4{} + station.color);
      simd::store(attributes.colors + vertex + 2, U32x4{} + station.color);
    }
    // A Rib's last number is a count, not a vertex.
    const U32x4 ribBase = Styled ? first & U32x4{~0U, ~0U, ~0U, 0} : first;

    // A segment's triangles join the vertices across its start to those across its end.
    index = storeSegment<Styled>(index, start, ribBase + simd::load<U32x4>(&pattern.in), pattern.hasSegment);
    start = ribBase + simd::load<U32x4>(&pattern.out);
    RAYSTROKE_OBSERVE(Where{pattern.hasSegment != 0}, "stroke.segment", asVec2(table.rows[row - 1].point),
                      asVec2(station.point), leftOf(asVec2(in)), table.radius[row - 1], table.radius[row]);

    // The corner's pattern keeps as much of the wedge as it needs: two triangles, one or none.
    simd::store(index, first + simd::load<U32x4>(pattern.wedge));
    storeTwo(index + 4, first + simd::load<U32x4>(pattern.wedge + 4));
    index += pattern.wedgeIndexCount;
    RAYSTROKE_OBSERVE(Where{!(shape & Empty) && (shape & (AfterGap | Centered)) != AfterGap}, "stroke.wedge",
                      asVec2(station.point), pattern.wedgeIndexCount / 3);

    vertex += pattern.vertexCount;
    if (Curved && (shape & (Rounded | Capped))) {
      Fan<Real> fan{.position = positions + 2 * vertex,
                    .normal = Styled && attributes.normals ? attributes.normals + 2 * vertex : nullptr,
                    .index = index,
                    .center = corner.center,
                    .radius = table.radius[row],
                    .next = Vertex(firstVertex + vertex)};
      if (shape & Capped)
        drawCap(fan, pen_, table, row, first[0]);
      else
        drawRoundJoin(fan, pen_, table, row, first[0]);
      if (Styled || attributes.colors) fillAttributes(attributes, vertex, fan.next - firstVertex, table, row);
      vertex = fan.next - firstVertex;
      index = fan.index;
    }
    ranges[station.range] = indicesBefore + std::uint32_t(index - firstIndex);
  }
  start_ = start;
  writer_.advance(vertex, index - firstIndex);
  return row;
}

template <class Real>
void Stroker::writeRows() {
  if (isPlain_ && options_.cap == Cap::Square) stretchEnds();
  // The code for arcs takes registers from the loop, even where it never runs.
  const bool isCurved = options_.join == Join::Round || options_.cap == Cap::Round;
  for (std::size_t row = 1; row + 1 < table_.size;) {
    if (table_.shape(row) & Disc) {
      writeDisc(row++);
    } else if (!isPlain_) {
      row = writeCorners<Real, true, true>(row);
    } else {
      row = isCurved ? writeCorners<Real, false, true>(row) : writeCorners<Real, false, false>(row);
    }
  }
}

void Stroker::writeRows() { writer_.isFloat64() ? writeRows<double>() : writeRows<float>(); }

/// Where nothing changes along a line, a square cap needs no vertices of its own.
void Stroker::stretchEnds() {
  for (std::size_t row = 1; row + 1 < table_.size; ++row) {
    Row& station = table_.rows[row];
    if (!(station.givenShape & Capped)) continue;
    const Vec2 outward = outwardAt(table_, row);

    // A square cap moves the end of the line out by half the width.
    station.point += asPair(outward) * table_.radius[row];
    RAYSTROKE_OBSERVE("stroke.cap", asVec2(station.point) - outward * table_.radius[row], outward,
                      table_.radius[row], int(Cap::Square), 0);

    station.givenShape &= ~Capped;
  }
}

}  // namespace raystroke::detail::stroke
