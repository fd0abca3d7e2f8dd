#pragma once

// The chart is the plane of longitude and latitude, where GeoJSON draws its edges straight.

#include "geo/paths.hpp"

namespace raystroke::geo {

/// Continues the open path of `out` to `place`, in edges that stray at most `gap` radians from the great
/// circle. Longitudes run on past 180 instead of jumping.
void traceArc(Paths& out, Vec2 place, double gap);

/// Continues the open path along the chart's straight edge, in steps so short that each is a great circle's
/// arc too, within `gap`.
void traceChartEdge(Paths& out, Vec2 to, double gap);

/// Traces one of `lines` as a new path, and back to its start if `closed`.
void tracePath(Paths& out, const Lines& lines, std::size_t line, bool closed, double gap);

/// How many times a closed, traced path goes east round the poles.
int turnsOf(const Lines& traced);

/// Adds rings that wind round the same places as a closed, traced path, within longitudes -edge to edge.
/// A path that goes round the poles takes in the one at latitude `pole`.
void cutRing(Paths& out, const Lines& traced, double pole, double edge);

/// Adds the parts of planar rings that lie within longitudes -180 to 180.
void clipRings(Paths& out, const Lines& rings, bool reversed);

/// Adds a ring round the whole chart.
void addWorld(Paths& out, bool clockwise);

}  // namespace raystroke::geo
