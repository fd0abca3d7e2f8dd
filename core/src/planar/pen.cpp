#include "planar/pen.hpp"

#include <algorithm>

#include "math/trig.hpp"

namespace raystroke::planar {

Pen::Pen(const OutlineOptions& options, double radius, double finest, double longestMiter)
    : join(options.join), cap(options.cap), miterLimit(std::min(options.miterLimit, longestMiter)) {
  // The slack keeps a corner that is exactly at the limit from being decided by rounding.
  miterTangent = join == Join::Miter ? std::sqrt(miterLimit * miterLimit * (1 + 0x1p-42) - 1) : -HUGE_VAL;
  // Miter and bevel differ by the square of the tangent, in radii.
  slightTangent = std::sqrt(std::min(options.toleranceInRadii(radius), 1e-6) / 40);

  // A chord that turns by t falls short of the arc by 2 sin²(t / 4) of the radius.
  const double gap = std::max(options.toleranceInRadii(radius), finest / radius);
  sides = gap < 1 ? 4 * std::ceil(math::pi / 8 / math::asin(std::sqrt(gap / 2)) - 1e-6) : 4;
  rotation = sides == 4 ? Vec2{0, 1} : math::unitVector(2 * math::pi / sides);
  const Vec2 chord = rotation - Vec2{1, 0};
  // The slack keeps rounding from adding a last chord of no length.
  squaredChord = dot(chord, chord) * (1 + 1e-6);
  apothem = std::sqrt(1 - squaredChord / 4);
  chordTangent = math::halfTurnTangent(rotation.y, rotation.x);
}

double Pen::reach(const OutlineOptions& options) {
  const double ofCaps = options.cap == Cap::Square ? 1.5 : 1;
  return options.join == Join::Miter ? std::clamp(options.miterLimit, ofCaps, longestOnGrid) : ofCaps;
}

}  // namespace raystroke::planar
