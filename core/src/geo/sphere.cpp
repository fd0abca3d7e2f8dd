#include "geo/sphere.hpp"

namespace raystroke::geo {

Vec2 unitOfDegrees(double degrees) {
  const double wrapped = wrapLongitude(degrees);
  if (std::abs(wrapped) == 180) return {-1, 0};
  if (std::abs(wrapped) == 90) return {0, wrapped / 90};
  return math::unitVector(wrapped * radiansPerDegree);
}

Vec3 toUnit(Vec2 lngLat) {
  const Vec2 around = unitOfDegrees(lngLat.x);
  const Vec2 up = unitOfDegrees(lngLat.y);
  return {up.x * around.x, up.x * around.y, up.y};
}

Vec2 toLngLat(Vec3 direction) {
  const double latitude = math::atan2(direction.z, length(Vec2{direction.x, direction.y}));
  return Vec2{math::atan2(direction.y, direction.x), latitude} / radiansPerDegree;
}

double angleBetween(Vec3 a, Vec3 b) { return math::atan2(length(cross(a, b)), dot(a, b)); }

}  // namespace raystroke::geo
