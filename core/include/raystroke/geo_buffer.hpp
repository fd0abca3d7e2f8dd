#pragma once

// Buffers on a spherical earth. A segment is the shorter great-circle arc between its ends.

#include "raystroke/polygons.hpp"

namespace raystroke::geo {

/// A one-point line is a point. Holes follow their shell.
enum class PathKind : std::uint8_t { Line, Shell, Hole };

struct Features {
  /// Longitude and latitude in degrees.
  Lines paths;
  std::span<const PathKind> kinds;
  /// Feature i is paths offsets[i] up to offsets[i + 1].
  std::span<const std::uint32_t> offsets;
};

/// Feature i becomes polygons ranges[i] up to ranges[i + 1], wound and cut as RFC 7946 asks.
/// `radius` and `options.outline.tolerance` are in metres; without a tolerance, a quarter circle has `steps`
/// segments. `options.dissolve` is not read: to dissolve, pass all the paths as one feature.
Result<Polygons> buffer(const Features& features, double radius, const BufferOptions& options,
                        double steps = 8);

}  // namespace raystroke::geo
