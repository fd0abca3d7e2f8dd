#pragma once

#include "geo/corridor.hpp"
#include "raystroke/geo_buffer.hpp"

namespace raystroke::geo {

/// Buffers features that are small enough for the chart itself, with its longitudes scaled, to serve as
/// their plane. That takes no trigonometry for each point, and keeps valid polygons valid.
class NearbyBuffer {
 public:
  /// Empty where the paths are too large, mix lines with polygons, or come near the antimeridian.
  /// The corridor's radius may be negative.
  std::optional<Result<Polygons>> operator()(const Lines& paths, std::span<const PathKind> kinds,
                                             const Corridor& corridor);

 private:
  Paths traced_;
  Array<std::uint32_t> polygonOffsets_;
};

}  // namespace raystroke::geo
