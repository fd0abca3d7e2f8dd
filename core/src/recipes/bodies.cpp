#include "recipes/bodies.hpp"

#include "math/trig.hpp"

namespace raystroke::recipes {

Vec3 Body::corner(int index) const {
  Vec3 point = center;
  for (int axis = 0; axis < dimensions; ++axis) {
    const double offset = isOnPositiveSide(index, axis) ? halfExtents[axis] : -halfExtents[axis];
    point = point + axes[axis] * offset;
  }
  return point;
}

double Body::radiusAlong(Vec3 axis) const {
  double radius = 0;
  for (int index = 0; index < dimensions; ++index)
    radius += halfExtents[index] * std::abs(dot(axes[index], axis));
  return radius;
}

Body moved(Body body, const Move& move, double time) {
  body.center = body.center + move.translation * time;
  const double angle = length(move.spin);
  if (angle == 0) return body;

  // Rodrigues' rotation formula.
  const Vec3 spinAxis = move.spin / angle;
  const auto [cosine, sine] = math::unitVector(angle * time);
  for (Vec3& axis : body.axes) {
    axis = axis * cosine + cross(spinAxis, axis) * sine + spinAxis * (dot(spinAxis, axis) * (1 - cosine));
  }
  return body;
}

Vec3 spinOfQuaternion(Vec3 vector, double scalar) {
  const double size = length(vector);
  return size == 0 ? Vec3{} : vector / size * (2 * math::atan2(size, scalar));
}

}  // namespace raystroke::recipes
