#pragma once

#include "sweep/body.hpp"

namespace raystroke::detail::sweep {

/// The rounding error in the distance between a mover and its obstacles, and the depths derived from
/// it. Each is a few times the one before, so that an error at one stage never changes the answer at the
/// next.
struct Tolerance {
  /// Bounds the error of one computed gap.
  double noise;
  /// A motion is a hit only where it would sink this far past `rest`. So gliding is free, and the seam
  /// between flush obstacles is never met side on.
  double skin;
  /// The deepest overlap that still counts as touching.
  double touch;
  /// How far float32 may have moved the obstacles from their intended positions.
  double rounding;
  /// The depth at which the mover is stopped: 0, or a small gap for one so thin that it would slip through
  /// seams.
  double rest;
};

/// What the tolerance depends on, besides the mover.
struct Extent {
  Box bounds;
  double rounding = 0;
  /// 0 for a World, which has seams.
  double thickness = 0;
  /// All are aligned boxes and nothing turns.
  bool aligned = false;
};

/// The `noise` of two things with these bounds.
double noiseBetween(const Box& a, const Box& b, bool aligned);

Tolerance toleranceOf(const Body& mover, const Extent& obstacles, const Vec3& moverShift = {},
                      const Vec3& obstacleShift = {});

}  // namespace raystroke::detail::sweep
