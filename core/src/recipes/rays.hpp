#pragma once

// The recipes in this folder are written as tutorials teach them, faults included, for the lessons to break.
// Their callers check the input. Nothing outside the explain module may use them.

#include <optional>

#include "raystroke/vec.hpp"

namespace raystroke::recipes {

struct TriangleHit {
  double t, u, v;
};

struct Epsilons {
  /// How far below zero the determinant must be.
  double determinant;
  /// How far outside [0, 1] u and v may be.
  double slack;
};

/// After Möller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection", 1997.
std::optional<TriangleHit> mollerTrumbore(Vec3 origin, Vec3 direction, Vec3 a, Vec3 b, Vec3 c,
                                          Epsilons epsilons);

/// After Kay and Kajiya, "Ray Tracing Complex Scenes", 1986.
bool clampedSlabs(Vec3 origin, Vec3 direction, const Box& box, int dimensions);

}  // namespace raystroke::recipes
