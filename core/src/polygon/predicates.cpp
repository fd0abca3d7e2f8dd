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

}  // namespace

[[gnu::noinline]] double smallCross(double ax, double ay, double bx, double by) {
  return double(std::int64_t(wrappedCross<std::uint64_t>({ax, ay}, {bx, by})));
}

bool crossBelow(const Segment& a, const Segment& b, double row) {
  const Wide before = wrappedCross<Wide>(b.along, a.start - b.start);
  const Wide span = wrappedCross<Wide>(a.along, b.along);
  return (before * wrapped<Wide>(a.along.y) - span * wrapped<Wide>(row - a.start.y)) >> 127 != 0;
}

}  // namespace raystroke::planar
