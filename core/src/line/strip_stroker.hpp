#pragma once

// The fast path for solid lines of one width with no attributes. It covers the same region as PieceStroker
// with fewer triangles: the two segments at a trimmed corner share their vertices, as in a miter strip.
// Points go through in chunks that stay in the first-level cache, one branch-free SIMD loop after another.

#include <algorithm>

#include "line/arc_steps.hpp"
#include "line/corner.hpp"
#include "line/corner_patterns.hpp"
#include "math/observe.hpp"
#include "math/simd.hpp"

namespace raystroke::line {

/// `Real` is the type of the positions. Every decision is taken in double, so both give the same triangles.
template <class Real>
class StripStroker {
 public:
  StripStroker(Triangles& triangles, const OutlineOptions& outline, double radius);

  /// False, with nothing written, where the line has no length.
  bool stroke(const Lines& lines, std::size_t line);

 private:
  using F64x2 = simd::F64x2;
  using U32x4 = simd::U32x4;
  using Vertex = std::uint32_t;
  /// x, y, x, y.
  using Pair [[gnu::vector_size(4 * sizeof(Real))]] = Real;

  static constexpr std::size_t chunk = 128;
  /// Room for a ring's closing point, and for the lanes past the last point.
  static constexpr std::size_t room = chunk + 4;

  static F64x2 pointAt(const double* coords) { return flushTiny(simd::load<F64x2>(coords)); }
  [[gnu::always_inline]] static void storePair(Real* to, F64x2 first, F64x2 second) {
    const auto pair = __builtin_convertvector(__builtin_shufflevector(first, second, 0, 1, 2, 3), Pair);
    std::memcpy(to, &pair, sizeof pair);
  }
  Vec2 direction(std::size_t segment) const { return {directionX_[segment], directionY_[segment]}; }
  Vertex nextVertex() const { return Vertex(positions_.size() / 2); }

  void gather(const double* coords, std::size_t count, std::size_t stride);
  void measureSegments();
  void measureCorners();
  void writeCorners();
  void roundCorners(Vertex first);
  Vertex writeEnd(std::size_t point, Vec2 outward);
  void writeArc(std::size_t point, Vec2 normal, std::uint32_t steps, Vertex first, Vertex last);

  Array<Real>& positions_;
  Array<Vertex>& indices_;
  F64x2 origin_;
  OutlineOptions outline_;
  double radius_;
  double leastMiterOpenness_;
  ArcSteps arcs_;
  /// Where the next body starts: left, right, unused, right.
  U32x4 bodyStart_{};

  // Segment i runs from point i to point i + 1, and corner i lies between segments i and i + 1.
  std::size_t pointCount_ = 0;
  F64x2 points_[room]{};
  double directionX_[room]{}, directionY_[room]{}, length_[room]{};
  /// x, y each: corners relative to the origin, and segments' offsets to their left edges.
  Real centers_[2 * room]{}, normals_[2 * room]{};
  /// x, y, x, y each: a corner's offsets to its inner point and to its miter's tip.
  Real tips_[4 * room]{};
  std::int64_t shapes_[room]{};
};

template <class Real>
StripStroker<Real>::StripStroker(Triangles& triangles, const OutlineOptions& outline, double radius)
    : positions_([&]() -> Array<Real>& {
        if constexpr (std::is_same_v<Real, float>)
          return triangles.positions;
        else
          return triangles.positions64;
      }()),
      indices_(triangles.indices),
      origin_{triangles.origin.x, triangles.origin.y},
      outline_(outline),
      radius_(radius),
      leastMiterOpenness_(leastMiterOpenness(outline, radius)),
      arcs_(outline, radius) {}

template <class Real>
bool StripStroker<Real>::stroke(const Lines& lines, std::size_t line) {
  const std::size_t stride = lines.stride;
  const double* next = lines.coords.data() + lines.begin(line) * stride;
  std::size_t left = lines.end(line) - lines.begin(line);
  if (left < 2) return false;
  const bool ring = outline_.isRing(lines, line);
  const F64x2 start = pointAt(next);
  pointCount_ = 0;
  if (ring) {
    // A ring is led in by its last point and out by its first, so that every one of its points is a corner.
    while (left > 1 && simd::bits(pointAt(next + (left - 1) * stride) != start) == 0) --left;
    if (left == 1) return false;
    points_[pointCount_++] = pointAt(next + (left - 1) * stride);
  }
  points_[pointCount_++] = start;

  const std::size_t firstIndex = indices_.size();
  bool needsStart = !ring;
  while (true) {
    const std::size_t count = std::min(left, chunk - pointCount_);
    gather(next, count, stride);
    next += count * stride;
    left -= count;
    if (left == 0 && ring) points_[pointCount_++] = start;
    if (pointCount_ < 2) {
      if (left == 0) return false;
      continue;
    }
    measureSegments();
    measureCorners();
    if (std::exchange(needsStart, false)) {
      const Vertex end = writeEnd(0, -direction(0));
      bodyStart_ = U32x4{end, end + 1, 0, end + 1};
    }
    const Vertex firstCorner = nextVertex();
    writeCorners();
    if (outline_.join == Join::Round) roundCorners(firstCorner);
    if (left == 0) break;
    points_[0] = points_[pointCount_ - 2];
    points_[1] = points_[pointCount_ - 1];
    pointCount_ = 2;
  }

  Vertex* body = nullptr;
  if (ring) {
    body = &indices_[firstIndex];
  } else {
    const Vertex end = writeEnd(pointCount_ - 1, direction(pointCount_ - 2));
    body = indices_.extend(6);
    body[2] = body[5] = end + 1;
    body[4] = end;
  }
  body[0] = bodyStart_[0];
  body[1] = body[3] = bodyStart_[1];
  return true;
}

/// Appends points to the chunk, leaving out repeats.
template <class Real>
void StripStroker<Real>::gather(const double* coords, std::size_t count, std::size_t stride) {
  F64x2* to = points_ + pointCount_;
  F64x2 previous = to[-1];
#pragma GCC unroll 1
  for (const double* end = coords + count * stride; coords != end; coords += stride) {
    const F64x2 point = pointAt(coords);
    *to = point;
    to += simd::bits(point != previous) != 0;
    previous = point;
  }
  pointCount_ = to - points_;
}

template <class Real>
void StripStroker<Real>::measureSegments() {
  const F64x2 origin = origin_;
  const F64x2 radius = simd::splat(radius_);
  const std::size_t count = pointCount_ - 1;
  for (std::size_t segment = 0; segment < count; segment += 2) {
    const F64x2 middle = points_[segment + 1];
    const F64x2 end = points_[segment + 2];
    const F64x2 first = middle - points_[segment];
    const F64x2 second = end - middle;
    F64x2 x = __builtin_shufflevector(first, second, 0, 2);
    F64x2 y = __builtin_shufflevector(first, second, 1, 3);
    const F64x2 length = simd::sqrt(x * x + y * y);
    const F64x2 inverse = 1 / length;
    x *= inverse;
    y *= inverse;
    simd::store(directionX_ + segment, x);
    simd::store(directionY_ + segment, y);
    simd::store(length_ + segment, length);
    const F64x2 normalX = -(y * radius);
    const F64x2 normalY = x * radius;
    storePair(normals_ + 2 * segment, __builtin_shufflevector(normalX, normalY, 0, 2),
              __builtin_shufflevector(normalX, normalY, 1, 3));
    storePair(centers_ + 2 * segment, middle - origin, end - origin);
  }
}

template <class Real>
void StripStroker<Real>::measureCorners() {
  using Mask = simd::Mask64x2;
  const F64x2 width = simd::splat(2 * radius_);
  const F64x2 leastMiter = simd::splat(leastMiterOpenness_);
  const std::size_t count = pointCount_ - 2;
  for (std::size_t corner = 0; corner < count; corner += 2) {
    const auto inX = simd::load<F64x2>(directionX_ + corner);
    const auto inY = simd::load<F64x2>(directionY_ + corner);
    const auto outX = simd::load<F64x2>(directionX_ + corner + 1);
    const auto outY = simd::load<F64x2>(directionY_ + corner + 1);
    const F64x2 sumX = inX + outX;
    const F64x2 sumY = inY + outY;
    const F64x2 openness = sumX * sumX + sumY * sumY;
    const F64x2 turn = inX * outY - inY * outX;
    const F64x2 miter = width / openness;
    const F64x2 reach =
        simd::min(simd::load<F64x2>(length_ + corner), simd::load<F64x2>(length_ + corner + 1)) * trimShare;

    const Mask right = turn < 0;
    const Mask trimmed = (simd::abs(turn) * miter < reach) & (openness >= leastTrimOpenness);
    const Mask pointed = openness >= leastMiter;
    simd::store(shapes_ + corner, (right & rightBit) | (trimmed & trimmedBit) | (pointed & pointedBit));

    // Where the segments stay whole, the inner point lies inside both, so the wedge laps over their ends
    // and no crack can open between them.
    const F64x2 inner = trimmed ? miter : reach;
    const F64x2 outer = -F64x2(Mask(miter) & pointed);
    const F64x2 inwardX = right ? sumY : -sumY;
    const F64x2 inwardY = right ? -sumX : sumX;
    const F64x2 innerX = inwardX * inner, innerY = inwardY * inner;
    const F64x2 tipX = inwardX * outer, tipY = inwardY * outer;
    storePair(tips_ + 4 * corner, __builtin_shufflevector(innerX, innerY, 0, 2),
              __builtin_shufflevector(tipX, tipY, 0, 2));
    storePair(tips_ + 4 * corner + 4, __builtin_shufflevector(innerX, innerY, 1, 3),
              __builtin_shufflevector(tipX, tipY, 1, 3));
  }
}

template <class Real>
void StripStroker<Real>::writeCorners() {
  const std::size_t count = pointCount_ - 2;
  U32x4 base = U32x4{} + nextVertex();
  U32x4 bodyStart = bodyStart_;
  Real* position = positions_.extend(12 * count);
  Vertex* index = indices_.extend(12 * count);
  for (std::size_t corner = 0; corner < count; ++corner) {
    const CornerPattern& pattern = cornerPatterns[shapes_[corner]];
    const Real* point = centers_ + 2 * corner;
    const Pair center{point[0], point[1], point[0], point[1]};
    Pair tips, normals;
    std::memcpy(&tips, tips_ + 4 * corner, sizeof tips);
    std::memcpy(&normals, normals_ + 2 * corner, sizeof normals);
    normals *= Real(pattern.outerSide);
    const Pair vertices[] = {center + tips, center + normals, center - normals};
    std::memcpy(position, &vertices[0], sizeof(Pair));
    std::memcpy(position + 2 * pattern.outerEnds, &vertices[1], 2 * sizeof(Pair));

    const U32x4 ends = base + simd::load<U32x4>(&pattern.outLeft);
    simd::store(index, __builtin_shufflevector(bodyStart, ends, 0, 1, 6, 3));
    simd::store(index + 4, base + simd::load<U32x4>(&pattern.inRight));
    simd::store(index + 8, base + simd::load<U32x4>(&pattern.wedge[2]));
    bodyStart = ends;
    base += pattern.vertexCount;
    position += 2 * pattern.vertexCount;
    index += pattern.indexCount;
    RAYSTROKE_OBSERVE("stroke.stripCorner", points_[corner + 1][0], points_[corner + 1][1],
                      double(shapes_[corner]));
  }
  bodyStart_ = bodyStart;
  positions_.resize(position - positions_.data());
  indices_.resize(index - indices_.data());
}

/// Adds what lies between each bevel and its arc. `first` is the first vertex of the chunk's corners.
template <class Real>
void StripStroker<Real>::roundCorners(Vertex first) {
  for (std::size_t corner = 0; corner + 2 < pointCount_; ++corner) {
    const CornerPattern& pattern = cornerPatterns[shapes_[corner]];
    const Vec2 in = direction(corner);
    const Vec2 out = direction(corner + 1);
    if (!arcs_.isOneStep(in, out) && !(shapes_[corner] & pointedBit)) {
      const bool right = shapes_[corner] & rightBit;
      const Vec2 from = right ? leftOf(out) : -leftOf(in);
      const Vec2 to = right ? leftOf(in) : -leftOf(out);
      writeArc(corner + 1, from, arcs_.between(from, to), first + pattern.wedge[1], first + pattern.wedge[2]);
    }
    first += pattern.vertexCount;
  }
}

/// Writes the two vertices across an end, counter-clockwise round its cap, and the cap. Returns the first.
template <class Real>
std::uint32_t StripStroker<Real>::writeEnd(std::size_t point, Vec2 outward) {
  F64x2 center = points_[point] - origin_;
  if (outline_.cap == Cap::Square) center += F64x2{outward.x, outward.y} * radius_;
  const F64x2 side = F64x2{-outward.y, outward.x} * radius_;
  const Vertex first = nextVertex();
  storePair(positions_.extend(4), center - side, center + side);
  if (outline_.cap == Cap::Round)
    writeArc(point, -leftOf(outward), std::uint32_t(arcs_.perHalfTurn()), first, first + 1);
  return first;
}

/// Fills the circular segment counter-clockwise from the vertex `first`, which lies along `normal`, to
/// `last`.
template <class Real>
[[gnu::noinline]] void StripStroker<Real>::writeArc(std::size_t point, Vec2 normal, std::uint32_t steps,
                                                    Vertex first, Vertex last) {
  const F64x2 center = points_[point] - origin_;
  Vertex vertex = nextVertex();
  Real* position = positions_.extend(2 * std::size_t(steps - 1));
  Vertex* index = indices_.extend(3 * std::size_t(steps - 1));
#pragma GCC unroll 1
  for (; steps > 1; --steps, position += 2, index += 3) {
    normal = arcs_.next(normal);
    position[0] = Real(center[0] + normal.x * radius_);
    position[1] = Real(center[1] + normal.y * radius_);
    index[0] = first;
    index[1] = first = vertex++;
    index[2] = last;
  }
}

// float is compiled for speed, and double for size.
extern template class StripStroker<float>;

}  // namespace raystroke::line
