#include "math/observe.hpp"
#include "math/trig.hpp"
#include "math/vec2.hpp"
#include "recipes/lines.hpp"

namespace raystroke::recipes {
namespace {

constexpr int trianglesPerEnd = 8;

/// Half a disc, counter-clockwise from `point + from`.
void addRoundEnd(Strip& strip, Vec2 point, Vec2 from, std::size_t source) {
  const std::uint32_t center = strip.addVertex(point, source);
  for (int step = 0; step <= trianglesPerEnd; ++step) {
    const Vec2 rotation = math::unitVector(math::pi * step / trianglesPerEnd);
    const std::uint32_t rim = strip.addVertex(point + math::rotated(from, rotation), source);
    if (step > 0) strip.addTriangle(center, rim - 1, rim);
  }
}

}  // namespace

Strip segmentCapsules(std::span<const Vec2> points, double halfWidth) {
  Strip strip;
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    const Vec2 start = points[index];
    const Vec2 end = points[index + 1];
    const double segmentLength = length(end - start);
    const Vec2 direction = segmentLength > 0 ? (end - start) / segmentLength : Vec2{1, 0};
    const Vec2 side = leftOf(direction) * halfWidth;
    const std::uint32_t first = strip.addVertex(start + side, index);
    strip.addVertex(start - side, index);
    strip.addVertex(end + side, index + 1);
    strip.addVertex(end - side, index + 1);
    strip.addQuad(first, first + 2);
    RAYSTROKE_OBSERVE("recipe.capsule.quad", index, start, end, side, strip.indices.size());

    // Fault: the next segment covers this end again, which shows when the line is translucent.
    addRoundEnd(strip, start, side, index);
    addRoundEnd(strip, end, -side, index + 1);
    RAYSTROKE_OBSERVE("recipe.capsule.ends", index, start, end, side, strip.indices.size());
  }
  return strip;
}

}  // namespace raystroke::recipes
