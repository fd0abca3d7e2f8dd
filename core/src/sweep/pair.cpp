#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

bool hasClosedForm(const Body& b) { return b.core <= Body::Core::Triangle; }
bool hasFewAxes(const Body& a, const Body& b) {
  return a.isBox() && hasClosedForm(b) && a.radius + b.radius == 0;
}

}  // namespace

Separation separation(const Body& a, const Body& b) {
  if (hasFewAxes(a, b)) return separateByAxes(a, b);
  return b.core == Body::Core::Column ? separateBySupport(a, b.extendedBelow(a)) : separateBySupport(a, b);
}

Entry firstEntry(const Body& a, const Body& b, const Cast& cast) {
  if (cast.turns()) return enterByAdvancing(a, b, cast);
  if (hasFewAxes(a, b)) return enterByAxes(a, b, cast);

  const double radius = a.radius + b.radius - cast.depth;
  if (a.isCapsule() && hasClosedForm(b) && b.radius == 0 && radius > cast.noise)
    return enterCapsule(a, b, cast);
  const bool swapped = !a.isBall();
  const Body& ball = swapped ? b : a;
  const Body& other = swapped ? a : b;
  if (!ball.isBall() || !hasClosedForm(other) || radius <= cast.noise) return enterByAdvancing(a, b, cast);

  const double sign = swapped ? -1 : 1;
  const Entry entry = enterBall(ball.center, cast.velocity * sign, radius, other);
  return entry.time <= cast.horizon ? Entry{entry.time, normalize(entry.normal * sign)} : Entry{};
}

}  // namespace raystroke::detail::sweep
