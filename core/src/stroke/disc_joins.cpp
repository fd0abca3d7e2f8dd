// Where the width changes along a round line, a segment's edges are the tangents of its two end discs. They
// leave a disc not square to the segment but leaning toward the smaller end.

#include <algorithm>

#include "math/trig.hpp"
#include "stroke/piece_stroker.hpp"

namespace raystroke::detail::stroke {

namespace {

/// Where a segment's edges touch the disc at one of its ends, seen from that disc's centre.
struct Tangents {
  /// The disc shows within `halfAngle` of the direction away from the segment.
  double halfAngle;
  Vec2 left, right;
};

/// The cosine of the angle from the segment to its edges' normals; 1 or -1 where one disc swallows the other.
double leanOf(const Station& from, const Station& to) {
  const double shrink = from.radius - to.radius;
  const double length = std::max(to.distance - from.distance, std::abs(shrink));
  return length > 0 ? shrink / length : 0;
}

Tangents tangentsOf(Vec2 direction, double lean, bool atEnd) {
  const Vec2 side = leftOf(direction) * std::sqrt((1 - lean) * (1 + lean));
  return {math::acos(atEnd ? lean : -lean), direction * lean + side, direction * lean - side};
}

}  // namespace

PieceStroker::Ribs PieceStroker::discJoin(const Station* before, const Station& corner,
                                          const Station* after) {
  // Beyond the end of a line nothing hides the disc, just as if it swallowed a neighbour.
  const Vec2 directionIn = before ? before->direction : corner.direction;
  const Tangents in = tangentsOf(directionIn, before ? leanOf(*before, corner) : -1, true);
  const Tangents out = tangentsOf(corner.direction, after ? leanOf(corner, *after) : 1, false);
  const Vertex center = writer_.vertex(corner, {});
  const auto ribOf = [&](const Tangents& tangents) {
    const Vertex left = edgeVertex(corner, center, tangents.left);
    return Rib{left, center,
               tangents.left == tangents.right ? left : edgeVertex(corner, center, tangents.right)};
  };
  const Ribs ribs{ribOf(in), ribOf(out)};
  if (corner.radius == 0) return ribs;

  // Angles are from the incoming direction. What both segments leave showing is up to two arcs.
  const double turn = math::atan2(cross(directionIn, corner.direction), dot(directionIn, corner.direction));
  for (const double back : {turn - math::pi, turn + math::pi}) {
    const bool startsIn = -in.halfAngle > back - out.halfAngle;
    const bool endsIn = in.halfAngle < back + out.halfAngle;
    const double angle =
        (endsIn ? in.halfAngle : back + out.halfAngle) - (startsIn ? -in.halfAngle : back - out.halfAngle);
    if (angle <= 0) continue;
    arc(corner, center, startsIn ? ribs.in.right : ribs.out.left, startsIn ? in.right : out.left,
        arcs_.forAngle(angle), endsIn ? ribs.in.left : ribs.out.right);
  }
  return ribs;
}

}  // namespace raystroke::detail::stroke
