#pragma once

// What the calls on the globe share. A place is (longitude, latitude) in degrees.

#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/lines.hpp"

namespace raystroke::geo {

/// A one-point line is a point. Holes follow their shell.
enum class PathKind : std::uint8_t { Line, Shell, Hole };

/// A step of over 180 degrees of longitude goes the short way, over the antimeridian. The exception is one
/// from -180 to 180 or back that the path reaches and leaves along those meridians, as in a box round the
/// world.
struct Features {
  Lines paths;
  std::span<const PathKind> kinds;
  /// Feature i is paths offsets[i] up to offsets[i + 1].
  std::span<const std::uint32_t> offsets;
};

enum class EarthModel : std::uint8_t { Sphere, Wgs84 };

enum class Edges : std::uint8_t {
  /// Straight in longitude and latitude, as RFC 7946 has it.
  Straight,
  /// The shortest way.
  Geodesic,
};

struct EarthOptions {
  EarthModel earth = EarthModel::Sphere;
  /// Unset: straight for polygons, and geodesic for lines.
  std::optional<Edges> edges;

  Edges edgesOf(PathKind kind) const {
    return edges.value_or(kind == PathKind::Line ? Edges::Geodesic : Edges::Straight);
  }
};

}  // namespace raystroke::geo
