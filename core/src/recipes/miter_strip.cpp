#include "math/observe.hpp"
#include "math/vec2.hpp"
#include "recipes/lines.hpp"

namespace raystroke::recipes {

using math::normalized;

Strip miterStrip(std::span<const Vec2> points, double halfWidth) {
  Strip strip;
  if (points.size() < 2) return strip;
  const std::size_t last = points.size() - 1;
  for (std::size_t index = 0; index <= last; ++index) {
    const Vec2 point = points[index];
    const Vec2 before = index > 0 ? point - points[index - 1] : points[1] - point;
    const Vec2 after = index < last ? points[index + 1] - point : before;
    const Vec2 normalBefore = leftOf(normalized(before));
    const Vec2 normalAfter = leftOf(normalized(after));
    RAYSTROKE_OBSERVE("recipe.miter.normals", index, point, normalBefore, normalAfter);

    // Fault: where the line doubles back, the normals cancel and this is 0 / 0.
    const Vec2 bisector = normalized(normalBefore + normalAfter);
    const double cosineOfHalfTurn = dot(bisector, normalBefore);
    // Fault: nothing limits this as the corner sharpens.
    const double miterLength = halfWidth / cosineOfHalfTurn;
    const std::uint32_t left = strip.addVertex(point + bisector * miterLength, index);
    strip.addVertex(point - bisector * miterLength, index);
    if (index > 0) {
      strip.addQuad(left - 2, left);
      RAYSTROKE_OBSERVE("branch");
    }
    RAYSTROKE_OBSERVE("recipe.miter.push", index, point, bisector, cosineOfHalfTurn, miterLength,
                      strip.indices.size());
  }
  return strip;
}

}  // namespace raystroke::recipes
