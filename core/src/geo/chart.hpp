#pragma once

// The chart is the plane of longitude and latitude, where GeoJSON draws its edges straight. All overlays on
// the globe are done there. Longitudes run on past 180 instead of jumping, until a ring is cut.

#include "geo/earth.hpp"
#include "planar/graph.hpp"
#include "planar/paths.hpp"

namespace raystroke::geo {

using planar::Paths;

/// Its step is under a micrometre, and it holds longitudes up to 256.
inline constexpr planar::Grid chartGrid{{}, 0x1p-37, 0x1p37};

/// The same place, within 180 degrees of longitude of `near`.
inline Vec2 beside(Vec2 near, Vec2 place) {
  return {place.x + 360 * std::nearbyint((near.x - place.x) / 360), place.y};
}

/// Whether the chart's straight edge stays within `gap` of the geodesic between its ends.
bool isStraightEnough(Vec2 from, Vec2 to, double gap);

/// Whether step `index` of a path without repeated points spans the whole chart: see Features.
bool isFullTurn(std::span<const Vec2> points, std::size_t index, bool closed);

/// One of `lines`, with each step made as long as it is meant to be: see Features. A ring ends on its start,
/// or whole turns from it. `fullTurns` is false where a step from -180 to 180 can only mean no step.
/// With `onGrid` the points are first rounded to the chart's grid, where adding whole turns is exact.
void unwrap(Array<Vec2>& out, const Lines& lines, std::size_t line, bool closed, bool fullTurns,
            bool onGrid = false);

/// Adds points, so that the chart's edges stay within `gap` of the geodesics between those of `path`.
void followGeodesics(Array<Vec2>& path, const Earth& earth, double gap);

/// How many times a closed path goes east round the poles.
int turnsOf(std::span<const Vec2> ring);

/// Adds rings that wind round the same places as a closed path, within longitudes -edge to edge. A path that
/// goes round the poles takes in the one at latitude `pole`. `labels` has one for each edge, or is empty.
void cutRing(planar::Graph& out, std::span<const Vec2> ring, double pole, double edge,
             std::span<const std::uint32_t> labels = {});

/// Adds the parts of planar rings that lie within longitudes -180 to 180.
void clipRings(planar::Graph& out, const Lines& rings);

/// Adds a ring round the whole chart.
void addWorld(planar::Graph& out, bool clockwise);

}  // namespace raystroke::geo
