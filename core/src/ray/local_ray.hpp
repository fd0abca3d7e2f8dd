#pragma once

#include <cmath>

#include "ray/vec3.hpp"
#include "raystroke/bvh.hpp"
#include "raystroke/ray.hpp"

namespace raystroke::ray {

/// A ray in a tree's frame, still in double. It starts no sooner than the frame does, so that float32 is
/// spent on the tree and not on the way there.
struct LocalRay {
  /// `reach` is the half extent of a box that moves along the ray.
  LocalRay(const Bvh::Frame& frame, const Ray& ray, Vec3 reach = {});

  double origin[3];
  /// Its largest component, on the axis `main`, is 1 or -1.
  double heading[3];
  double reach[3];
  int main;
  /// A bound on how far rounding may have moved the ray.
  double lost;
  /// The world's t is at origin + heading * (t * speed - skipped).
  double speed, skipped;
};

}  // namespace raystroke::ray
