#pragma once

// When moving shapes first touch. A gap or an overlap within rounding error counts as touching;
// docs/sweeps.md gives the bound.

#include <cstdint>
#include <optional>

#include "raystroke/array.hpp"
#include "raystroke/result.hpp"
#include "raystroke/shapes.hpp"

namespace raystroke {

struct Impact {
  enum class Status : std::uint8_t { Hit, Overlap };

  /// Overlap: the shapes already overlapped at time 0, and moving by normal * depth frees the mover.
  Status status;
  double time;
  /// Unit; points from the obstacle toward the moving shape.
  Vec3 normal;
  /// The middle of where the mover touches this obstacle. In overlap, a deepest point of the mover.
  Vec3 point;
  double depth;
  /// The triangle or box of a World, or -1.
  std::int32_t index;
  /// The object of a Scene, or -1.
  std::int32_t object = -1;
};

struct SweepHit : Impact {
  /// The corners of the touching patch, counter-clockwise about the normal.
  Array<Vec3> contacts;
};

/// Moving `a` by normal * depth separates the two. `point` is a's deepest point along it.
struct Penetration {
  Vec3 normal;
  double depth;
  Vec3 point;
};

/// Empty where the two never meet, and where they touch but part or glide along each other.
Result<std::optional<SweepHit>> sweep(const Shape& a, const Motion& motionA, const Shape& b,
                                      const Motion& motionB = {}, int dimensions = 3);

/// The minimum translation vector. Empty where the two are apart or only touch.
Result<std::optional<Penetration>> penetration(const Shape& a, const Shape& b, int dimensions = 3);

}  // namespace raystroke
