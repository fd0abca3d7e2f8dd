#include <algorithm>

#include "math/observe.hpp"
#include "stroke/corner.hpp"
#include "stroke/piece_stroker.hpp"

namespace raystroke::detail::stroke {

PieceStroker::Ribs PieceStroker::join(const Station& before, const Station& corner, const Station& after) {
  const Vertex center = writer_.vertex(corner, {});
  if (corner.radius == 0 || before.direction == corner.direction) {
    const Vec2 normal = leftOf(corner.direction);
    const Rib rib{edgeVertex(corner, center, normal), center, edgeVertex(corner, center, -normal)};
    return {rib, rib};
  }

  // The two bodies part on the outside of the turn, and overlap on the inside.
  const double turn = cross(before.direction, corner.direction);
  const bool turnsLeft = turn > 0;
  const Vec2 normalIn = leftOf(before.direction) * (turnsLeft ? -1 : 1);
  const Vec2 normalOut = leftOf(corner.direction) * (turnsLeft ? -1 : 1);
  const Vertex outerIn = writer_.vertex(corner, normalIn);
  const Vertex outerOut = writer_.vertex(corner, normalOut);
  RAYSTROKE_OBSERVE("stroke.corner", corner.point, normalIn, normalOut, corner.radius, turn);

  // The outer edges meet on the bisector, 1 / cos(half the turn) half widths from the corner.
  const Vec2 bisector = normalIn + normalOut;
  const double openness = dot(bisector, bisector);
  const Vec2 miter = openness > 0 ? bisector * (2 / openness) : Vec2{};
  RAYSTROKE_OBSERVE("stroke.miter", corner.point, miter, 2 / std::sqrt(openness));

  // A miter past the limit would be a spike, so it gives way to a bevel.
  const bool pointed = openness >= leastMiterOpenness_;
  RAYSTROKE_OBSERVE("stroke.limit", corner.point, 2 / std::sqrt(openness), outline_.miterLimit, pointed);

  const Vertex first = turnsLeft ? outerIn : outerOut;
  const Vertex last = turnsLeft ? outerOut : outerIn;
  if (pointed) {
    const Vertex tip = writer_.vertex(corner, miter);
    const Vertex rim[] = {first, tip, last};
    writer_.fan(center, rim);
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

  // The inner edges cross `setback` before and after the corner. Where both segments are long enough they
  // end there, and do not overlap. That depends on the width, which normals leave open.
  const double setback = std::abs(cross(miter, normalIn)) * corner.radius;
  const double shorter = std::min(corner.distance - before.distance, after.distance - corner.distance);
  const bool trimmed = !writer_.hasNormals() && openness >= leastTrimOpenness &&
                       setback < trimShare * shorter && before.radius == corner.radius &&
                       after.radius == corner.radius;
  RAYSTROKE_OBSERVE("stroke.trim", corner.point, setback, shorter, trimmed);

  const auto inner = [&](const Station& from, const Station& to, double along, Vec2 outerNormal) {
    if (!trimmed) return writer_.vertex(corner, -outerNormal);
    return writer_.vertex(corner, -miter, stationAt(from, to, corner.distance + along));
  };
  const Vertex innerIn = inner(before, corner, -setback, normalIn);
  const Vertex innerOut = inner(corner, after, setback, normalOut);
  if (turnsLeft) return {{innerIn, center, outerIn}, {innerOut, center, outerOut}};
  return {{outerIn, center, innerIn}, {outerOut, center, innerOut}};
}

}  // namespace raystroke::detail::stroke
