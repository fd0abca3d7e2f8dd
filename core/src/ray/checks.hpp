#pragma once

#include "raystroke/float_span.hpp"
#include "raystroke/ray.hpp"

namespace raystroke::ray {

/// Products of a shorter direction with the scene's lengths could underflow.
inline constexpr double minDirectionLength = 1e-100;

Failure checkPoint(Vec3 point, const char* subject);
Failure checkRay(const Ray& ray);
Failure checkRange(double near, double far);
/// Checks numbers[first] up to numbers[last].
Failure checkNumbers(FloatSpan numbers, std::size_t first, std::size_t last, const char* subject);
/// The box around points of 2 or 3 numbers each, which are checked. All zero where there are none.
Result<Box> checkedBounds(FloatSpan numbers, std::size_t dimensions, const char* subject);

}  // namespace raystroke::ray
