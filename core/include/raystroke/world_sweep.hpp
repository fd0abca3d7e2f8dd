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
Result<std::optional<SweepHit>> sweep(const World& world, const Shape& shape, const Motion& motion,
                                      const Filter& filter = {});

/// `moves` holds a shift of the shape to start from, then a displacement, for each item of `t` and `index`.
/// A miss is infinity and -1; a start in overlap is 0. Of `options`, the filter, objects and normals count.
Failure sweepMany(const World& world, const Shape& shape, FloatSpan moves, std::span<double> t,
                  std::span<std::int32_t> index, const BatchOptions& options = {});

/// Pushes the shape out of any overlap, then moves it as far as it can, gliding along what it meets.
Result<Slide> slide(const World& world, const Shape& shape, Vec3 displacement, const Filter& filter = {});

struct WalkOptions {
  /// Unset: +z, or +y in 2D.
  std::optional<Vec3> up;
  /// The highest ledge that is stepped onto.
  double stepHeight = 0;
  /// The steepest ground, in radians. On it a shape stands still; anything steeper is a wall.
  double maxSlope = 0.7853981633974483;
  /// How far a shape that starts on the ground, and is not moving up, follows the ground down.
  double snap = 0;
  Filter filter;
};

struct Footing {
  Vec3 normal;
  std::int32_t index, object;
};

struct Walk : Slide {
  /// What the shape stands on at the end.
  std::optional<Footing> ground;
};

/// One step of a character. The caller puts gravity into `displacement`.
Result<Walk> walk(const World& world, const Shape& shape, Vec3 displacement, const WalkOptions& options = {});

/// The primitives that the shape overlaps, or in a Scene the objects, in rising order. Touching is not
/// overlapping.
Result<Array<std::uint32_t>> overlapping(const World& world, const Shape& shape, const Filter& filter = {});
/// Stops at the first.
Result<bool> overlaps(const World& world, const Shape& shape, const Filter& filter = {});

}  // namespace raystroke
