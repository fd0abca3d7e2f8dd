#pragma once

// Overlays and measures on the globe. Polygons come out wound and cut as RFC 7946 asks.

#include "raystroke/geo.hpp"
#include "raystroke/overlay.hpp"

namespace raystroke::geo {

/// The polygons of the first feature, combined with those of each other in turn. Edges are straight.
Result<Polygons> overlay(const Features& features, Operation operation);

struct Clipped {
  /// With ranges for each feature.
  Polygons polygons;
  /// With ranges for each path. They are cut at the antimeridian.
  Polylines lines;
};

/// The part of each feature that is inside the polygons of `mask`, or outside them. Edges are straight.
Result<Clipped> clip(const Features& features, const Features& mask, Keep keep = Keep::Inside);

/// The sum over all polygons, in square metres. Each counts what it fills, however its rings cross.
Result<double> totalArea(const Features& features, const EarthOptions& earth = {});

/// The sum over all lines and rings, in metres.
Result<double> totalLength(const Features& features, const EarthOptions& earth = {});

/// The planar offset on the ground, with round joins and ranges for each path. Lengths are in metres, and a
/// positive distance is to the left.
Result<Polylines> offset(const Features& features, double distance, std::optional<double> tolerance = {},
                         const EarthOptions& earth = {});

}  // namespace raystroke::geo
