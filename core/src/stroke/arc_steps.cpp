#include "stroke/arc_steps.hpp"

#include "math/trig.hpp"

namespace raystroke::detail::stroke {

namespace {

/// The last chord may be this much longer than the others, so that rounding leaves no sliver after it.
constexpr double slack = 1.001;

}  // namespace

ArcSteps::ArcSteps(const OutlineOptions& outline, double radius) {
  // A chord that turns by t falls short of the arc by 2 sin²(t / 4) of the radius.
  const double gap = outline.toleranceInRadii(radius);
  const double widest = gap < 1 ? 4 * math::asin(std::sqrt(gap / 2)) : math::pi;
  perHalfTurn_ = 2 * std::ceil(slack * math::pi / 2 / widest);
  rotation_ = math::unitVector(math::pi / perHalfTurn_);
  const Vec2 chord = (rotation_ - Vec2{1, 0}) * slack;
  squaredChord_ = dot(chord, chord);
}

std::uint32_t ArcSteps::forAngle(double angle) const {
  const double steps = std::ceil(angle / math::pi * perHalfTurn_ - (slack - 1));
  return steps > 1 ? std::uint32_t(steps) : 1;
}

}  // namespace raystroke::detail::stroke
