#pragma once

#include "map/project.hpp"

namespace raystroke::map {

/// One line as it is drawn. It has no points or at least two, and a ring's last is its first place again.
struct Path {
  Array<Vertex> points;
  bool closed = false;
  /// Whether it is the closed ring of a polygon, and so not a route.
  bool boundsArea = false;
  /// How far it may stray from the data.
  double error = 0;

  /// Whether the line stays in one place, in all three dimensions, from this point to the next.
  bool waitsAt(std::size_t point) const {
    const Vertex& from = points[point];
    return from.place == points[point + 1].place && from.height == points[point + 1].height;
  }
};

/// The greatest length of a segment, in worlds.
double longestSegment(const Projected& map, double error);

/// Keeps the points whose rank is above `error`, or all where there are no ranks, and cuts long segments.
/// Distances are those of `map`, or else along the path itself on the map.
void trace(const Projected& map, std::size_t line, double error, std::span<const float> ranks, Path& path);

}  // namespace raystroke::map
