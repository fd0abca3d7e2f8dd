#include "planar/pen.hpp"

#include <algorithm>

#include "math/trig.hpp"

namespace raystroke::planar {

namespace {

/// The grid must hold the longest miter, so there has to be one.
double miterLimitOf(const OutlineOptions& options) { return std::min(options.miterLimit, 0x1p16); }

}  // namespace

Pen::Pen(const OutlineOptions& options, double radius, double finest) : join(options.join), cap(options.cap) {
  const double limit = miterLimitOf(options);
  // The slack keeps a corner that is exactly at the limit from being decided by rounding.
  miterTangent = std::sqrt(limit * limit - 1) * (1 + 0x1p-48);
  const double tolerance = std::max(options.toleranceFor(radius), finest);
  const double halfAngle = tolerance < radius ? 2 * math::asin(std::sqrt(tolerance / radius / 2)) : math::pi;
  sides = 4 * std::ceil(math::pi / 4 / halfAngle - 1e-6);
  rotation = math::unitVector(2 * math::pi / sides);
  const Vec2 chord = rotation - Vec2{1, 0};
  // The slack keeps rounding from adding a last chord of no length.
  squaredChord = dot(chord, chord) * (1 + 1e-6);
  apothem = std::sqrt(1 - squaredChord / 4);
}

double Pen::reach(const OutlineOptions& options) {
  const double ofCaps = options.cap == Cap::Square ? 1.5 : 1;
  return options.join == Join::Miter && miterLimitOf(options) > ofCaps ? miterLimitOf(options) : ofCaps;
}

}  // namespace raystroke::planar
