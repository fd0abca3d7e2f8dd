#include "ray/slabs.hpp"

#include <cmath>

#include "math/observe.hpp"

namespace raystroke::ray {

std::optional<BoxHit> intersectSlabs(const Ray& ray, const Box& box) {
  double enter = -HUGE_VAL, exit = HUGE_VAL;
  int enterAxis = 0, exitAxis = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double origin = ray.origin[axis], direction = ray.direction[axis];
    if (direction == 0) {
      // The ray is between these two planes always or never. Dividing would give NaN in a face's plane.
      const bool between = origin >= box.min[axis] && origin <= box.max[axis];
      RAYSTROKE_OBSERVE("box.parallel", axis, between);
      if (!between) return std::nullopt;
      continue;
    }
    const double toMin = (box.min[axis] - origin) / direction;
    const double toMax = (box.max[axis] - origin) / direction;
    const double from = direction > 0 ? toMin : toMax;
    const double to = direction > 0 ? toMax : toMin;
    if (from > enter) {
      enter = from;
      enterAxis = axis;
      RAYSTROKE_OBSERVE("branch");
    }
    if (to < exit) {
      exit = to;
      exitAxis = axis;
      RAYSTROKE_OBSERVE("branch");
    }
    RAYSTROKE_OBSERVE("box.slab", axis, from, to, enter, exit);
  }

  // The ray's own range comes in only now, so that a box behind it is still seen to be behind.
  const bool inside = enter < ray.near;
  const double first = inside ? ray.near : enter;
  const bool hit = first <= exit && first <= ray.far;
  RAYSTROKE_OBSERVE("box.verdict", hit, inside, first, exit);
  if (!hit) return std::nullopt;

  BoxHit result{first + 0.0, exit + 0.0, inside, {}};  // Adding zero turns -0 into 0.
  const int face = inside ? exitAxis : enterAxis;
  result.normal[face] = (ray.direction[face] > 0) == inside ? 1 : -1;
  return result;
}

}  // namespace raystroke::ray
