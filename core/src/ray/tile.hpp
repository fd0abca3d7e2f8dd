#pragma once

#include <cstdint>

#include "ray/batch.hpp"

namespace raystroke::ray {

/// The view from a point. What lies at `x * right + y * up + depth * forward` from the eye appears at
/// (x / depth, y / depth).
struct View {
  /// In the tree's frame.
  Vec3 eye;
  /// Unit and perpendicular, but rounded to float32.
  Vec3 right, up, forward;
};

/// Rays from the eye that appear close together in a view.
struct Tile {
  static constexpr std::size_t size = 64;

  /// Where each ray appears, and the depth past which it looks for nothing.
  float x[size], y[size], depth[size];
  /// Which ray of the batch each is. A tile of fewer rays repeats its last.
  const std::uint16_t* members;
  std::size_t count;
  Nearest nearest[size];
};

/// The rays of a fan, in the world's coordinates.
struct FanRays {
  FloatSpan numbers;
  std::size_t first;
  Vec3 origin;
  double near, far;

  Vec3 direction(std::size_t ray) const {
    const std::size_t at = 6 * (first + ray) + 3;
    return {numbers[at], numbers[at + 1], numbers[at + 2]};
  }
  Ray operator[](std::size_t ray) const { return {origin, direction(ray), near, far}; }
};

/// The depth that a ray has reached at `t`, rounded up. `speed` is its depth at 1.
inline double depthAt(double t, double speed) { return math::min(t * speed * (1 + 0x1p-20), 0x1p60); }

/// Fills tile.nearest. Gives up and returns false where the rays are too far apart to share a traversal.
bool traceTile(const BatchQuery& query, const View& view, const FanRays& rays, Tile& tile);

}  // namespace raystroke::ray
