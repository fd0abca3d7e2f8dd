#include <algorithm>

#include "math/observe.hpp"
#include "recipes/collisions.hpp"

namespace raystroke::recipes {
namespace {

/// True for a corner of a face whose normal points along the motion.
bool isLeadingCorner(const Body& body, int corner, Vec3 translation) {
  for (int axis = 0; axis < body.dimensions; ++axis) {
    const double speed = dot(body.axes[axis], translation);
    if (Body::isOnPositiveSide(corner, axis) ? speed > 0 : speed < 0) return true;
  }
  return false;
}

/// When a moving point reaches the wall, or infinity if it does not within the frame.
double timeToReach(const Body& wall, Vec3 point, Vec3 translation) {
  double enter = 0;
  double exit = 1;
  for (int axis = 0; axis < wall.dimensions; ++axis) {
    const double offset = dot(wall.center - point, wall.axes[axis]);
    const double speed = dot(translation, wall.axes[axis]);
    if (speed == 0) {
      if (std::abs(offset) > wall.halfExtents[axis]) return INFINITY;
      continue;
    }
    const double half = std::copysign(wall.halfExtents[axis], speed);
    enter = std::max(enter, (offset - half) / speed);
    exit = std::min(exit, (offset + half) / speed);
  }
  return enter <= exit ? enter : INFINITY;
}

}  // namespace

std::optional<CornerHit> cornerRays(const Body& body, Vec3 translation, const Body& wall) {
  std::optional<CornerHit> first;
  for (int index = 0; index < body.cornerCount(); ++index) {
    if (!isLeadingCorner(body, index, translation)) continue;
    // Fault: rays start only at the corners, so the faces between them are not tested.
    const Vec3 corner = body.corner(index);
    const double time = timeToReach(wall, corner, translation);
    const bool sooner = first ? time < first->time : time <= 1;
    if (sooner) {
      first = {time, corner + translation * time};
      RAYSTROKE_OBSERVE("branch");
    }
    RAYSTROKE_OBSERVE("recipe.corner.ray", corner, time);
  }
  return first;
}

}  // namespace raystroke::recipes
