#pragma once

#include <cmath>
#include <limits>

#include "ray/vec3.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::collision {

using ray::greater;
using ray::lesser;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Vec3 worldAxes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

inline double largest(Vec3 a) { return greater(greater(a.x, a.y), a.z); }
inline Box shifted(const Box& box, Vec3 by) { return {box.min + by, box.max + by}; }

/// Zero stays zero.
Vec3 unit(const Vec3& a);
/// The direction of cross(a, b), or zero. Unlike that product, it is square to both however near parallel
/// they are.
Vec3 squareTo(const Vec3& a, const Vec3& b);
/// Some unit vector square to `a`, with z = 0 unless `a` is near the z axis.
Vec3 anySquareTo(const Vec3& a);

}  // namespace raystroke::collision
