#pragma once

#include "geo/paths.hpp"
#include "raystroke/geo_buffer.hpp"

namespace raystroke::geo {

/// The union of the polygons among `paths`, on the chart. Of the two sides of a ring that goes round the
/// poles, the smaller is its inside. The result runs on past the antimeridian, so that no edge lies there
/// that is not on the ground.
Result<Polygons> regionOf(const Lines& paths, std::span<const PathKind> kinds, double gap);

/// Adds the lines that bound a region on the ground, which leaves out the edges of the chart.
void addBorders(Paths& out, const Lines& rings, double gap);

}  // namespace raystroke::geo
