#include "planar/predicates.hpp"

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

double exactCross(double ax, double ay, double bx, double by) {
  const double high = std::nearbyint((ax * by - ay * bx) * 0x1p-62);
  const std::uint64_t low =
      wrappedCross<std::uint64_t>({ax, ay}, {bx, by}) - (wrapped<std::uint64_t>(high) << 62);
  return high * 0x1p62 + double(std::int64_t(low));
}

bool intersectBelow(const Segment& a, const Segment& b, double row) {
  const Wide before = wrappedCross<Wide>(b.along, a.start - b.start);
  const Wide span = wrappedCross<Wide>(a.along, b.along);
  return (before * wrapped<Wide>(a.along.y) - span * wrapped<Wide>(row - a.start.y)) >> 127 != 0;
}

}  // namespace raystroke::planar
