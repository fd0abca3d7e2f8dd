#include "math/observe.hpp"
#include "recipes/collisions.hpp"

namespace raystroke::recipes {

std::optional<HalfSteps> halfSteps(const Body& body, const Move& move, const Body& wall,
                                   HalfStepOptions options) {
  const std::optional<Overlap> overlap = overlapAtEnd(body, move, wall);
  if (!overlap) return std::nullopt;
  const Vec3 normal = overlap->normal;

  const double face = dot(wall.center, normal) + wall.radiusAlong(normal);
  // Fault: as taught, distance is measured from the origin, not from the face.
  const double reference = options.measureFromFace ? face : 0;
  Vec3 vertex = overlap->vertex;
  double distance = dot(vertex, normal) - reference;
  RAYSTROKE_OBSERVE("recipe.halve.start", vertex, distance);

  double reached = 1;
  double step = 1;
  int count = 0;
  while (std::abs(distance) > options.threshold && count < HalfSteps::limit) {
    ++count;
    step /= 2;
    const bool inside = dot(vertex, normal) < face;
    reached += inside ? -step : step;
    // This halves the turn along with the translation.
    vertex = moved(body, move, reached).corner(overlap->corner);
    distance = dot(vertex, normal) - reference;
    RAYSTROKE_OBSERVE("recipe.halve.step", vertex, distance, reached, step);
  }

  const bool stopped = std::abs(distance) <= options.threshold;
  const Vec3 center = moved(body, move, reached).center;
  // Fault: the last step's size is not the time.
  const double time = step;
  RAYSTROKE_OBSERVE("recipe.halve.back", center, reached, time, stopped);
  return HalfSteps{stopped, count, time, reached, vertex, normal, center};
}

}  // namespace raystroke::recipes
