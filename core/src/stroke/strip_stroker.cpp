#include "stroke/strip_stroker.hpp"

#include <algorithm>
#include <bit>

#include "math/observe.hpp"
#include "stroke/corner.hpp"
#include "stroke/corner_patterns.hpp"

namespace raystroke::detail::stroke {

using simd::F64x2;
using simd::U32x4;

namespace {

F64x2 load(const double* from) { return simd::load<F64x2>(from); }
F64x2 pointAt(const double* coords) { return flushTiny(load(coords)); }
bool differ(F64x2 a, F64x2 b) { return simd::bits(a != b) != 0; }
std::uint32_t shapeIn(double cell) { return std::uint32_t(std::bit_cast<std::uint64_t>(cell)); }

}  // namespace

StripStroker::StripStroker(TriangleWriter& writer, const OutlineOptions& outline, double radius)
    : writer_(writer),
      origin_{writer.origin().x, writer.origin().y},
      outline_(outline),
      radius_(radius),
      leastMiterOpenness_(leastMiterOpenness(outline, radius)),
      arcs_(outline, radius) {}

void StripStroker::setRadius(double radius) {
  // The default tolerance is a share of the radius, so it gives the same angles at every width.
  if (radius == std::exchange(radius_, radius) || !outline_.tolerance) return;
  leastMiterOpenness_ = leastMiterOpenness(outline_, radius);
  if (outline_.join == Join::Round || outline_.cap == Cap::Round) arcs_ = ArcSteps(outline_, radius);
}

/// Appends points to the chunk, leaving out repeats.
inline void StripStroker::gather(const double* coords, std::size_t count, std::size_t stride) {
  F64x2* to = points_ + pointCount_;
  F64x2 previous = to[-1];
  for (const double* end = coords + count * stride; coords != end; coords += stride) {
    const F64x2 point = pointAt(coords);
    *to = point;
    if (differ(point, previous)) [[likely]]
      ++to;
    previous = point;
  }
  pointCount_ = to - points_;
}

inline void StripStroker::measureSegments() {
  // Capped so that no reach is infinite.
  const F64x2 reachPerLength = simd::splat(std::min(trimShare / radius_, 1e250));
  const F64x2* point = points_;
  const F64x2* const last = points_ + pointCount_ - 1;
  for (double* row = table_; point < last; point += 2, row += 2) {
    const F64x2 first = point[1] - point[0];
    const F64x2 second = point[2] - point[1];
    const F64x2 x = __builtin_shufflevector(first, second, 0, 2);
    const F64x2 y = __builtin_shufflevector(first, second, 1, 3);
    const F64x2 length = simd::sqrt(x * x + y * y);
    const F64x2 inverse = 1 / length;
    simd::store(row + DirectionX, x * inverse);
    simd::store(row + DirectionY, y * inverse);
    simd::store(row + Reach, length * reachPerLength);
  }
}

inline void StripStroker::measureCorners() {
  using Mask = simd::Mask64x2;
  const F64x2 leastMiter = simd::splat(leastMiterOpenness_);
  const double* const end = table_ + pointCount_ - 2;
  for (double* row = table_; row < end; row += 2) {
    const F64x2 inX = load(row + DirectionX), outX = load(row + DirectionX + 1);
    const F64x2 inY = load(row + DirectionY), outY = load(row + DirectionY + 1);
    const F64x2 openness = (inX + outX) * (inX + outX) + (inY + outY) * (inY + outY);
    const F64x2 turn = inX * outY - inY * outX;
    const F64x2 miter = 2 / openness;
    const F64x2 reach = simd::min(load(row + Reach), load(row + Reach + 1));
    const Mask trimmed = (simd::abs(turn) * miter < reach) & (openness >= leastTrimOpenness);
    const Mask pointed = openness >= leastMiter;
    simd::store(row + Shape, ((turn < 0) & rightBit) | (trimmed & trimmedBit) | (pointed & pointedBit));
    // Where the segments stay whole, the inner point lies inside both, so the wedge laps over their ends and
    // no crack can open between them.
    simd::store(row + Inner, trimmed ? miter : simd::min(reach, miter));
    simd::store(row + Tip, Mask(miter) & pointed);
  }
}

template <class Real>
void StripStroker::writeCorners() {
  const F64x2 origin = origin_;
  const F64x2 radius = simd::splat(radius_);
  const Vertex first = writer_.nextVertex();
  U32x4 base = U32x4{} + first;
  U32x4 bodyStart = bodyStart_;
  Real* position = writer_.nextPosition(Real{});
  Vertex* index = writer_.nextIndex();
  F64x2 in = F64x2{table_[DirectionY], table_[DirectionX]} * radius;
  const F64x2* point = points_ + 1;
  const F64x2* const last = points_ + pointCount_ - 1;
  for (const double* row = table_; point != last; ++point, ++row) {
    const CornerPattern& pattern = cornerPatterns[shapeIn(row[Shape])];
    const F64x2 out = F64x2{row[DirectionY + 1], row[DirectionX + 1]} * radius;
    const F64x2 normalIn = in * load(pattern.outward);
    const F64x2 normalOut = out * load(pattern.outward);
    const F64x2 bisector = normalIn + normalOut;
    const F64x2 center = *point - origin;
    storePair(position, center - bisector * row[Inner], center + bisector * row[Tip]);
    Real* const ends = position + 2 * pattern.outerEnds;
    storePair(ends, center + normalIn, center + normalOut);
    storePair(ends + 4, center - normalIn, center - normalOut);
    RAYSTROKE_OBSERVE("stroke.stripCorner", (*point)[0], (*point)[1], shapeIn(row[Shape]));

    const U32x4 bodyEnds = base + simd::load<U32x4>(&pattern.outLeft);
    simd::store(index, __builtin_shufflevector(bodyStart, bodyEnds, 0, 1, 6, 3));
    simd::store(index + 4, base + simd::load<U32x4>(&pattern.inRight));
    simd::store(index + 8, base + simd::load<U32x4>(&pattern.wedge[2]));
    in = out;
    bodyStart = bodyEnds;
    base += pattern.vertexCount;
    position += 2 * pattern.vertexCount;
    index += pattern.indexCount;
  }
  bodyStart_ = bodyStart;
  writer_.advance(base[0] - first, index - writer_.nextIndex());
}

/// Adds what lies between each bevel and its arc. `first` is the first vertex of the chunk's corners.
inline void StripStroker::roundCorners(Vertex first) {
  for (std::size_t corner = 0; corner + 2 < pointCount_; ++corner) {
    const std::uint32_t shape = shapeIn(table_[Shape + corner]);
    const CornerPattern& pattern = cornerPatterns[shape];
    const Vec2 in = direction(corner);
    const Vec2 out = direction(corner + 1);
    if (!arcs_.isOneStep(in, out) && !(shape & pointedBit)) {
      const Vec2 from = shape & rightBit ? leftOf(out) : -leftOf(in);
      const Vec2 to = shape & rightBit ? leftOf(in) : -leftOf(out);
      writeArc(corner + 1, from, arcs_.between(from, to), first + pattern.wedge[1], first + pattern.wedge[2]);
    }
    first += pattern.vertexCount;
  }
}

/// Keeps `count` of the two, but needs room for both.
inline void StripStroker::writeVertices(F64x2 first, F64x2 second, int count) {
  if (writer_.isFloat64()) {
    storePair(writer_.nextPosition(double{}), first, second);
  } else {
    storePair(writer_.nextPosition(float{}), first, second);
  }
  writer_.advance(count, 0);
}

/// Writes the two vertices across an end, counter-clockwise round its cap, and the cap. Returns the first.
Vertex StripStroker::writeEnd(std::size_t point, Vec2 outward) {
  F64x2 center = points_[point] - origin_;
  if (outline_.cap == Cap::Square) center += F64x2{outward.x, outward.y} * radius_;
  const F64x2 side = F64x2{-outward.y, outward.x} * radius_;
  const Vertex first = writer_.nextVertex();
  writer_.makeRoom(2, 0);
  writeVertices(center - side, center + side, 2);
  if (outline_.cap == Cap::Round)
    writeArc(point, -leftOf(outward), std::uint32_t(arcs_.perHalfTurn()), first, first + 1);
  return first;
}

/// Fills the circular segment counter-clockwise from the vertex `first`, which lies along `normal`, to
/// `last`.
void StripStroker::writeArc(std::size_t point, Vec2 normal, std::uint32_t steps, Vertex first, Vertex last) {
  const F64x2 center = points_[point] - origin_;
  writer_.makeRoom(steps, 3 * std::size_t(steps));
  for (; steps > 1; --steps) {
    Vertex* const index = writer_.nextIndex();
    index[0] = first;
    index[1] = first = writer_.nextVertex();
    index[2] = last;
    writer_.advance(0, 3);
    normal = arcs_.next(normal);
    writeVertices(center + F64x2{normal.x, normal.y} * radius_, center, 1);
  }
}

bool StripStroker::stroke(const Lines& lines, std::size_t line) {
  const std::size_t stride = lines.stride;
  const double* next = lines.coords.data() + lines.begin(line) * stride;
  std::size_t left = lines.end(line) - lines.begin(line);
  if (left < 2) return false;
  const F64x2 start = pointAt(next);
  // From here on `next` is a point other than the start.
  for (; !differ(pointAt(next), start); next += stride) {
    if (--left == 0) return false;
  }
  const bool ring = outline_.isRing(lines, line);
  pointCount_ = 0;
  if (ring) {
    // A ring is led in by its last point and out by its first, so that every one of its points is a corner.
    while (!differ(pointAt(next + (left - 1) * stride), start)) --left;
    points_[pointCount_++] = pointAt(next + (left - 1) * stride);
  }
  points_[pointCount_++] = start;

  Vertex endLeft = 0;
  Vertex endRight = 0;
  for (bool isFirst = true;; isFirst = false) {
    const std::size_t count = std::min(left, chunk - pointCount_);
    gather(next, count, stride);
    next += count * stride;
    left -= count;
    if (left == 0 && ring) points_[pointCount_++] = start;
    measureSegments();
    if (isFirst && !ring) {
      const Vertex end = writeEnd(0, -direction(0));
      bodyStart_ = U32x4{end, end + 1, 0, end + 1};
    }
    // Most roads on a map are one segment, with no corner.
    if (pointCount_ == 2 && left == 0) break;

    measureCorners();
    writer_.makeRoom(6 * pointCount_, 12 * pointCount_);
    const Vertex firstVertex = writer_.nextVertex();
    Vertex* const firstBody = writer_.nextIndex();
    writer_.isFloat64() ? writeCorners<double>() : writeCorners<float>();
    if (isFirst && ring) {
      // The body before a ring's first corner has no start yet. It is written last, and others take its
      // place.
      endLeft = firstBody[2];
      endRight = firstBody[4];
      writer_.advance(0, -6);
      std::memmove(firstBody, std::max(writer_.nextIndex(), firstBody + 6), 6 * sizeof(Vertex));
    }
    if (outline_.join == Join::Round) roundCorners(firstVertex);
    if (left == 0) break;
    points_[0] = points_[pointCount_ - 2];
    points_[1] = points_[pointCount_ - 1];
    pointCount_ = 2;
  }

  if (!ring) {
    endRight = writeEnd(pointCount_ - 1, direction(pointCount_ - 2));
    endLeft = endRight + 1;
  }
  writer_.makeRoom(0, 6);
  const Vertex body[] = {bodyStart_[0], bodyStart_[1], endLeft, bodyStart_[1], endRight, endLeft};
  std::memcpy(writer_.nextIndex(), body, sizeof body);
  writer_.advance(0, 6);
  return true;
}

}  // namespace raystroke::detail::stroke
