#include <algorithm>

#include "math/observe.hpp"
#include "recipes/rays.hpp"

namespace raystroke::recipes {

bool clampedSlabs(Vec3 origin, Vec3 direction, const Box& box, int dimensions) {
  double enter = 0;
  double exit = INFINITY;
  for (int axis = 0; axis < dimensions; ++axis) {
    const double low = box.min[axis] - origin[axis];
    const double high = box.max[axis] - origin[axis];
    if (direction[axis] == 0) {
      // Fault: a ray in the plane of a face counts as outside.
      const bool between = low < 0 && high > 0;
      RAYSTROKE_OBSERVE("recipe.box.parallel", axis, between);
      if (!between) return false;
      continue;
    }

    double near = low / direction[axis];
    double far = high / direction[axis];
    if (near > far) {
      std::swap(near, far);
      RAYSTROKE_OBSERVE("branch");
    }
    RAYSTROKE_OBSERVE("recipe.box.slab", axis, near, far);

    near = std::max(near, 0.0);
    far = std::max(far, 0.0);
    // Fault: after the clamp, this is never true.
    if (near < 0 && far < 0) return false;
    enter = std::max(enter, near);
    exit = std::min(exit, far);
    RAYSTROKE_OBSERVE("recipe.box.clamp", axis, near, far, enter, exit);
    if (enter > exit) return false;
  }
  return true;
}

}  // namespace raystroke::recipes
