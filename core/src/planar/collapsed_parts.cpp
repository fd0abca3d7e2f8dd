#include "planar/collapsed_parts.hpp"

#include "math/vec2.hpp"
#include "planar/segment_index.hpp"

namespace raystroke::planar {

void addCollapsedParts(Paths& out, const Lines& rings, std::size_t shell, double width) {
  const std::size_t begin = rings.begin(shell);
  const std::size_t count = rings.end(shell) - begin;
  if (count == 0) return;
  const auto corner = [&](std::size_t index) { return rings.point(begin + index % count); };
  bool isPoint = true;
  for (std::size_t index = 1; index < count; ++index)
    isPoint = isPoint && length(corner(index) - corner(0)) <= width;
  if (isPoint) {
    out.add(corner(0));
    out.finish();
    return;
  }

  const SegmentIndex edges(rings, shell, shell + 1);
  // The side that was last found covered is asked first, as one covered side settles it.
  double inward = width;
  // An edge may run on from the polygon's side into a spike, so it is tried near both ends too.
  const auto isBare = [&](Vec2 from, Vec2 to) {
    const Vec2 left = leftOf(math::normalized(to - from));
    for (const double share : {0.5, 1.0 / 64, 63.0 / 64}) {
      const Vec2 point = from + (to - from) * share;
      if (edges.windingAt(point + left * inward) != 0) continue;
      inward = -inward;
      if (edges.windingAt(point + left * inward) == 0) return true;
    }
    return false;
  };
  bool drawing = false;
  // One edge more than the ring has, so that the corner at its start is joined too.
  for (std::size_t index = 0, lastIndex = count; index <= lastIndex; ++index) {
    const Vec2 from = corner(index);
    const Vec2 to = corner(index + 1);
    if (length(to - from) <= width) {
      if (index == lastIndex && lastIndex < 2 * count) ++lastIndex;
      continue;
    }
    const bool bare = isBare(from, to);
    if (bare && !drawing) out.add(from);
    if (bare) {
      out.add(to);
    } else {
      out.finish();
    }
    drawing = bare;
  }
  out.finish();
}

}  // namespace raystroke::planar
