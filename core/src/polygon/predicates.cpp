#include "predicates.hpp"

namespace raystroke::planar {

namespace {

__extension__ using Wide = unsigned __int128;

template <class Unsigned>
Unsigned wrapped(double value) {
  return Unsigned(std::int64_t(value));
}

template <class Unsigned>
Unsigned wrappedCross(Vec2 a, Vec2 b) {
  return wrapped<Unsigned>(a.x) * wrapped<Unsigned>(b.y) - wrapped<Unsigned>(a.y) * wrapped<Unsigned>(b.x);
}

/// Within 2^-21 of its own size, however much the products cancel.
double closeCross(Vec2 a, Vec2 b) {
  const double estimate = cross(a, b);
  return std::abs(estimate) > 0x1p62 ? estimate : smallCross(a, b);
}

double taxicab(Vec2 a) { return std::abs(a.x) + std::abs(a.y); }

}  // namespace

[[gnu::noinline]] double smallCross(Vec2 a, Vec2 b) {
  return double(std::int64_t(wrappedCross<std::uint64_t>(a, b)));
}

Meeting meeting(const Segment& a, const Segment& b) {
  const double before = closeCross(b.along, a.start - b.start);
  const double span = before - closeCross(b.along, a.end() - b.start);
  const double productSize = taxicab(b.along) * (taxicab(a.along) + taxicab(b.along));
  const double error = 0x1p-50 * a.along.y * productSize / span + 0.125;
  return {a.start + a.along * (before / span), error < 0x1p27 ? error : 0x1p27};
}

bool crossBelow(const Segment& a, const Segment& b, double row) {
  const Wide before = wrappedCross<Wide>(b.along, a.start - b.start);
  const Wide span = wrappedCross<Wide>(a.along, b.along);
  return (before * wrapped<Wide>(a.along.y) - span * wrapped<Wide>(row - a.start.y)) >> 127 != 0;
}

}  // namespace raystroke::planar
