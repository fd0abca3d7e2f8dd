#include "ray/checks.hpp"

#include "math/checks.hpp"
#include "math/vec3.hpp"

namespace raystroke::ray {

Failure checkPoint(Vec3 point, const char* subject) {
  const double numbers[] = {point.x, point.y, point.z};
  return checkNumbers(numbers, 0, 3, subject);
}

Failure checkRay(const Ray& ray) {
  const double speed = math::norm1(ray.direction);
  const bool ordinary =
      math::inRange(math::norm1(ray.origin) + speed + std::abs(ray.near)) && !std::isnan(ray.far);
  if (speed < minDirectionLength) return invalidInput("ray.direction", "is zero");
  if (ordinary) return std::nullopt;
  if (auto failure = checkPoint(ray.origin, "ray.origin")) return failure;
  if (auto failure = checkPoint(ray.direction, "ray.direction")) return failure;
  return checkRange(ray.near, ray.far);
}

Failure checkRange(double near, double far) {
  if (!math::inRange(near)) return math::outOfRange(near, "near");
  if (std::isnan(far)) return math::outOfRange(far, "far");
  return std::nullopt;
}

Failure checkNumbers(FloatSpan numbers, std::size_t first, std::size_t last, const char* subject) {
  for (std::size_t index = first; index < last; ++index) {
    if (!math::inRange(numbers[index])) return math::outOfRange(numbers[index], subject, index);
  }
  return std::nullopt;
}

Result<Box> checkedBounds(FloatSpan numbers, std::size_t dimensions, const char* subject) {
  if (auto failure = checkNumbers(numbers, 0, numbers.size(), subject)) return *failure;
  Box bounds{};
  for (std::size_t axis = 0; axis < dimensions && axis < numbers.size(); ++axis) {
    double low = numbers[axis], high = low;
    for (std::size_t index = axis; index < numbers.size(); index += dimensions) {
      low = math::min(low, numbers[index]);
      high = math::max(high, numbers[index]);
    }
    bounds.min[axis] = low;
    bounds.max[axis] = high;
  }
  return bounds;
}

}  // namespace raystroke::ray
