// What takes more vertices than a pattern has: round joins, caps, and the discs of a line that changes width.

#include <bit>

#include "math/trig.hpp"
#include "stroke/stroker.hpp"

namespace raystroke::detail::stroke {

namespace {

/// What the pen draws on: it joins `apex` to each new edge of the rim.
struct Fan {
  TriangleWriter& writer;
  const TriangleWriter::Center& center;
  Vertex apex, rim;

  void corner(Vec2 normal) { rim = writer.extendFan(center, normal, apex, rim); }
};

/// The part of a disc that one segment leaves showing: within `halfAngle` of the direction away from it.
struct Showing {
  planar::Sides sides;
  double halfAngle;
};

}  // namespace

inline TriangleWriter::Center Stroker::centerOf(std::size_t row) const {
  const Row& station = table_.rows[row];
  return {station.point - asPair(writer_.origin()), table_.radius[row], station.z,
          options_.distances ? float(table_.distance[row]) : 0, station.color};
}

/// Adds what lies between the bevel just written and its arc.
void Stroker::writeRoundJoin(std::size_t row) {
  const unsigned shape = table_.shape(row);
  const CornerPattern& pattern = cornerPatterns[shape & PatternBits];
  const Vertex first = writer_.nextVertex() - pattern.vertexCount;
  const TriangleWriter::Center center = centerOf(row);
  Fan fan{writer_, center, first + pattern.wedge[2], first + pattern.wedge[1]};
  const Vec2 in = table_.direction(row - 1), out = table_.direction(row);
  const Vec2 from = shape & TurnsRight ? leftOf(out) : math::rightOf(in);
  const Vec2 to = shape & TurnsRight ? leftOf(in) : math::rightOf(out);

  // Chords go round from one outer normal to the other, each within the tolerance of the arc.
  pen_.arc(fan, from, to);
  RAYSTROKE_OBSERVE("stroke.roundJoin", asVec2(table_.rows[row].point),
                    writer_.nextVertex() - first - pattern.vertexCount + 1);
}

/// Goes counter-clockwise round an end, between the two vertices just written.
void Stroker::writeCap(std::size_t row) {
  if (table_.radius[row] == 0) return;
  const bool isStart = (table_.shape(row) & Pinched) == LineStart;
  const Vec2 outward = isStart ? -table_.direction(row) : table_.direction(row - 1);
  const TriangleWriter::Center center = centerOf(row);
  Fan fan{writer_, center, writer_.nextVertex() - 1, writer_.nextVertex() - 2};

  // The pen draws the cap, and each of its corners adds a triangle.
  pen_.capEnd(fan, outward, options_.cap);
  RAYSTROKE_OBSERVE("stroke.cap", asVec2(table_.rows[row].point), outward, table_.radius[row], int(options_.cap));
}

void Stroker::writeDisc(std::size_t row) {
  const unsigned shape = table_.shape(row);
  const bool isStart = (shape & Pinched) == LineStart, isEnd = (shape & Pinched) == LineEnd;
  const auto leanOf = [&](std::size_t segment) {
    return planar::leanOf(table_.radius[segment] - table_.radius[segment + 1], table_.length[segment]);
  };
  // Beyond the end of a line nothing hides the disc, just as if it swallowed a neighbour.
  const double leanIn = isStart ? -1 : leanOf(row - 1), leanOut = isEnd ? 1 : leanOf(row);
  const Vec2 directionIn = table_.direction(isStart ? row : row - 1), directionOut = table_.direction(row);
  const Showing in{planar::sidesOf(directionIn, leanIn), math::acos(leanIn)};
  const Showing out{planar::sidesOf(directionOut, leanOut), math::acos(-leanOut)};

  const TriangleWriter::Center center = centerOf(row);
  const Vertex middle = writer_.vertex(center, {});
  const auto ribOf = [&](const planar::Sides& sides) {
    const Vertex left = writer_.vertex(center, sides.left);
    return sides.left == sides.right ? Rib{left, middle, left, 0} : Rib{left, middle, writer_.vertex(center, sides.right), 6};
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
    double angle = (endsIn ? in.halfAngle : back + out.halfAngle) - (startsIn ? -in.halfAngle : back - out.halfAngle);
    if (angle <= 0) continue;
    Fan fan{writer_, center, middle, startsIn ? ribIn.right : ribOut.left};
    Vec2 from = startsIn ? in.sides.right : out.sides.left;
    // The pen draws at most half a circle at a time.
    for (; angle > 2; angle -= math::pi / 2) {
      pen_.arc(fan, from, leftOf(from));
      fan.corner(from = leftOf(from));
    }
    pen_.arc(fan, from, endsIn ? in.sides.left : out.sides.right);
    writer_.fan(middle, {fan.rim, endsIn ? ribIn.left : ribOut.right});
  }
}

}  // namespace raystroke::detail::stroke
