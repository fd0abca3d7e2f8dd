#pragma once

// Shapes in a World. To them a Mesh is a surface, a BoxSet's boxes are solid, and a Terrain is solid below.

#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/float_span.hpp"
#include "raystroke/sweep.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

struct Slide {
  Vec3 displacement{};
  /// What the shape met, in order. Each time is the share of the step that was used up by then.
  Array<Impact> hits;
  /// The patches of all the hits, one after another, and how many corners each has.
  Array<Vec3> contacts;
  Array<std::uint32_t> contactCounts;
  /// The shape is in overlap and no free place was in reach, so it stayed where it was.
  bool crushed = false;
};

/// The patch takes in every primitive that is touched in the same plane. In overlap, normal * depth frees the
/// shape from all of them, unless it is crushed: see Slide.
Result<std::optional<SweepHit>> sweep(const World& world, const Shape& shape, const Motion& motion);

/// `moves` holds a shift of the shape to start from, then a displacement, for each item of `t` and `index`.
/// A miss is infinity and -1; a start in overlap is 0.
Failure sweepMany(const World& world, const Shape& shape, FloatSpan moves, std::span<double> t,
                  std::span<std::int32_t> index);

/// Pushes the shape out of any overlap, then moves it as far as it can, gliding along what it meets.
Result<Slide> slide(const World& world, const Shape& shape, Vec3 displacement);

/// The primitives that the shape overlaps, in the tree's order. Touching is not overlapping.
Result<Array<std::uint32_t>> overlapping(const World& world, const Shape& shape);

}  // namespace raystroke
