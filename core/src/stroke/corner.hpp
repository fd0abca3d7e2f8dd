#pragma once

// The vertices of a corner, an end, a round join and a cap, which plain and styled strokes write alike.

#include "stroke/station_table.hpp"
#include "stroke/triangle_writer.hpp"

namespace raystroke::detail::stroke {

/// A corner's vertices, which its pattern puts in their places.
struct Corner {
  simd::F64x2 center, normalIn, normalOut, inner, miter;

  /// `in` and `out` are the directions as (x, y) pairs, and as long as the radius.
  Corner(const CornerPattern& pattern, simd::F64x2 point, simd::F64x2 in, simd::F64x2 out, double tangent,
         double inset)
      : center(point) {
    // A normal is a direction with x and y swapped and one of them negated.
    const auto outward = simd::load<simd::F64x2>(pattern.outward);
    normalIn = simd::swapped(in) * outward;
    normalOut = simd::swapped(out) * outward;
    inner = center - (normalIn + normalOut) * inset;
    miter = planar::miterPoint(normalIn, in, tangent);
  }
};

/// Stores the two vertices across an end of a line, counter-clockwise round its cap.
template <class Real>
void storeEnd(Real* to, simd::F64x2 center, simd::F64x2 outward, double radius) {
  // A normal is a direction with x and y swapped and one of them negated. This one is as long as the radius.
  const simd::F64x2 normal = simd::swapped(outward) * simd::F64x2{1, -1} * radius;
  RAYSTROKE_OBSERVE("stroke.normals", asVec2(center), asVec2(normal));

  storePair(to, center + normal, center - normal);
}

template <class T>
void storeTwo(T* to, simd::U32x4 four) {
  std::memcpy(to, &four, 2 * sizeof(T));
}

/// What the pen draws on: it joins `apex` to each new edge of the rim.
template <class Real>
struct Fan {
  Real* position;
  float* normal;
  Vertex* index;
  simd::F64x2 center;
  double radius;
  Vertex next, apex = 0, rim = 0;

  void corner(Vec2 radii) {
    const simd::F64x2 unit = asPair(radii);
    storePair(position, center + unit * radius, center);
    position += 2;
    if (normal) storePair(std::exchange(normal, normal + 2), unit, unit);
    index[0] = apex;
    index[1] = rim;
    index[2] = rim = next++;
    index += 3;
  }

  /// Adds what lies between a bevel and its arc. The corner's own vertices were the last to be written.
  [[gnu::always_inline]] void drawRoundJoin(const planar::Pen& pen, Row row, unsigned shape) {
    const CornerPattern& pattern = cornerPatterns[shape & PatternBits];
    const Vertex first = next - pattern.vertexCount;
    rim = first + pattern.wedge[1];
    apex = first + pattern.wedge[2];
    // Counter-clockwise, which in a turn to the right is from the segment that leaves.
    const int right = int(shape & TurnsRight);
    const Vec2 from = math::rightOf((row - 1 + right).direction()) * pattern.outward[0];
    const Vec2 to = math::rightOf((row - right).direction()) * pattern.outward[0];

    // Chords go round from one outer normal to the other, each within the tolerance of the arc.
    pen.arc(*this, from, to);
    RAYSTROKE_OBSERVE("stroke.roundJoin", asVec2(row.point()), next - first - pattern.vertexCount + 1);
  }

  /// Goes counter-clockwise round an end, between its two vertices, which were the last to be written.
  [[gnu::always_inline]] void drawCap(const planar::Pen& pen, [[maybe_unused]] simd::F64x2 point,
                                      Vec2 outward) {
    rim = next - 2;
    apex = next - 1;

    // The pen draws the cap, and each of its corners adds a triangle.
    pen.capEnd(*this, outward, pen.cap);
    RAYSTROKE_OBSERVE("stroke.cap", asVec2(point), outward, radius, int(pen.cap), next - apex - 1);
  }
};

}  // namespace raystroke::detail::stroke
