// Where the width changes along a round line, a segment's edges are the tangents of its two end discs. They
// leave a disc not square to the segment but leaning toward the smaller end.

#include <bit>

#include "math/trig.hpp"
#include "stroke/stroker.hpp"

namespace raystroke::detail::stroke {

namespace {

/// As a Fan, where no room was made ahead: a disc may need a whole circle.
struct DiscFan {
  TriangleWriter& writer;
  const TriangleWriter::Center& center;
  Vertex apex, rim;

  void corner(Vec2 normal) {
    const Vertex next = writer.vertex(center, normal);
    writer.fan(apex, {std::exchange(rim, next), next});
  }
};

/// The part of a disc that one segment leaves showing: within `halfAngle` of the direction away from it.
struct Showing {
  planar::Sides sides;
  double halfAngle;
};

}  // namespace

void Stroker::writeDisc(Row row) {
  const unsigned shape = row.shape();
  const bool isStart = (shape & Pinched) == LineStart, isEnd = (shape & Pinched) == LineEnd;
  const auto leanOf = [&](Row segment) {
    return planar::leanOf(segment.radius() - (segment + 1).radius(), segment.length());
  };
  // Beyond the end of a line nothing hides the disc, just as if it swallowed a neighbour.
  const double leanIn = isStart ? -1 : leanOf(row - 1), leanOut = isEnd ? 1 : leanOf(row);
  const Vec2 directionIn = (isStart ? row : row - 1).direction(), directionOut = row.direction();
  const Showing in{planar::sidesOf(directionIn, leanIn), math::acos(leanIn)};
  const Showing out{planar::sidesOf(directionOut, leanOut), math::acos(-leanOut)};

  const TriangleWriter::Center center{row.point() - asPair(writer_.origin()), row.radius(), row.paint().z,
                                      options_.distances ? float(row.distance()) : 0, row.paint().color};
  const Vertex middle = writer_.vertex(center, {});
  const auto ribOf = [&](const planar::Sides& sides) {
    const Vertex left = writer_.vertex(center, sides.left);
    return sides.left == sides.right ? Rib{left, middle, left, 0}
                                     : Rib{left, middle, writer_.vertex(center, sides.right), 6};
  };
  const Rib ribIn = ribOf(in.sides), ribOut = ribOf(out.sides);
  const auto start = std::bit_cast<Rib>(std::exchange(start_, std::bit_cast<simd::U32x4>(ribOut)));
  if (!(shape & AfterGap) && start.indexCount + ribIn.indexCount > 0) {
    // The smaller disc's centre makes a notch, which only a fan from the centre line is sure to go round.
    writer_.fan(start.center, {start.right, ribIn.right, middle, ribIn.left, start.left});
  }

  // Angles are from the incoming direction. What both segments leave showing is up to two arcs.
  const double turn = math::atan2(cross(directionIn, directionOut), dot(directionIn, directionOut));
  for (const double back : {turn - math::pi, turn + math::pi}) {
    const bool startsIn = -in.halfAngle > back - out.halfAngle;
    const bool endsIn = in.halfAngle < back + out.halfAngle;
    double angle =
        (endsIn ? in.halfAngle : back + out.halfAngle) - (startsIn ? -in.halfAngle : back - out.halfAngle);
    if (angle <= 0) continue;
    DiscFan fan{writer_, center, middle, startsIn ? ribIn.right : ribOut.left};
    Vec2 from = startsIn ? in.sides.right : out.sides.left;
    // The pen draws at most half a circle at a time.
    for (; angle > 2; angle -= math::pi / 2) {
      pen_.arc(fan, from, leftOf(from));
      fan.corner(from = leftOf(from));
    }
    pen_.arc(fan, from, endsIn ? in.sides.left : out.sides.right);
    writer_.fan(middle, {fan.rim, endsIn ? ribIn.left : ribOut.right});
  }
  ranges_[row.place().range] = std::uint32_t(writer_.indicesWritten());
}

}  // namespace raystroke::detail::stroke
