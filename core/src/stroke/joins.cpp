#include <algorithm>

#include "math/observe.hpp"
#include "stroke/corner.hpp"
#include "stroke/piece_stroker.hpp"

namespace raystroke::detail::stroke {

PieceStroker::Ribs PieceStroker::join(const Station& before, const Station& corner, const Station& after) {
  if (corner.radius == 0 || before.direction == corner.direction) {
    const Vec2 normal = leftOf(corner.direction);
    const Vertex side = corner.radius == 0 ? 0 : 1;
    const Vertex center = writer_.vertices<4>(corner, {Vec2{}, normal, -normal}, 1 + 2 * side);
    const Rib rib{center + side, center, center + 2 * side};
    return {rib, rib};
  }

  // The two bodies part on the outside of the turn, and overlap on the inside.
  const double turn = cross(before.direction, corner.direction);
  const bool turnsLeft = turn > 0;
  const Vec2 normalIn = leftOf(before.direction) * (turnsLeft ? -1 : 1);
  const Vec2 normalOut = leftOf(corner.direction) * (turnsLeft ? -1 : 1);
  RAYSTROKE_OBSERVE("stroke.corner", corner.point, normalIn, normalOut, corner.radius, turn);

  // The outer edges meet on the bisector, 1 / cos(half the turn) half widths from the corner.
  const Vec2 bisector = normalIn + normalOut;
  const double openness = dot(bisector, bisector);
  const Vec2 miter = openness > 0 ? bisector * (2 / openness) : Vec2{};
  RAYSTROKE_OBSERVE("stroke.miter", corner.point, miter, 2 / std::sqrt(openness));

  // A miter past the limit would be a spike, so it gives way to a bevel.
  const bool pointed = openness >= leastMiterOpenness_;
  RAYSTROKE_OBSERVE("stroke.limit", corner.point, 2 / std::sqrt(openness), outline_.miterLimit, pointed);

  // The inner edges cross `setback` before and after the corner. Where both segments are long enough they
  // end there, and do not overlap. That depends on the width, which normals leave open.
  const double setback = std::abs(cross(miter, normalIn)) * corner.radius;
  const double shorter = std::min(corner.distance - before.distance, after.distance - corner.distance);
  const bool trimmed = !writer_.hasNormals() && openness >= leastTrimOpenness &&
                       setback < trimShare * shorter && before.radius == corner.radius &&
                       after.radius == corner.radius;
  RAYSTROKE_OBSERVE("stroke.trim", corner.point, setback, shorter, trimmed);

  const Vertex center = writer_.vertices<6>(
      corner,
      {Vec2{}, normalIn, normalOut, trimmed ? -miter : -normalIn, trimmed ? -miter : -normalOut, miter},
      pointed ? 6 : 5);
  const auto [outerIn, outerOut, innerIn, innerOut, tip] =
      std::array{center + 1, center + 2, center + 3, center + 4, center + 5};
  if (trimmed) {
    writer_.blend(innerIn, corner, before, setback / (corner.distance - before.distance));
    writer_.blend(innerOut, corner, after, setback / (after.distance - corner.distance));
  }

  const Vertex first = turnsLeft ? outerIn : outerOut;
  const Vertex last = turnsLeft ? outerOut : outerIn;
  if (pointed) {
    writer_.fan(center, {first, tip, last});
    RAYSTROKE_OBSERVE("stroke.miterJoin", corner.point, corner.point + miter * corner.radius);
  } else if (outline_.join == Join::Round) {
    const Vec2 from = turnsLeft ? normalIn : normalOut;
    const std::uint32_t steps = arcs_.between(from, turnsLeft ? normalOut : normalIn);
    arc(corner, center, first, from, steps, last);
    RAYSTROKE_OBSERVE("stroke.roundJoin", corner.point, steps);
  } else if (turn != 0) {
    writer_.triangle(center, first, last);
    RAYSTROKE_OBSERVE("stroke.bevelJoin", corner.point);
  }

  if (turnsLeft) return {{innerIn, center, outerIn}, {innerOut, center, outerOut}};
  return {{outerIn, center, innerIn}, {outerOut, center, innerOut}};
}

}  // namespace raystroke::detail::stroke
