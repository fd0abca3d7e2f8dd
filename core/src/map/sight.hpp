#pragma once

#include "map/wavefront.hpp"
#include "raystroke/map.hpp"

namespace raystroke::map {

/// How the pointer stands to one segment. Lengths are in CSS pixels.
struct Sighting {
  /// To the segment's edge, or 0 inside it; and to its middle.
  double outside, off;
  /// The share of the segment that lies before the point nearest to the pointer.
  double t;
  /// See Hit.
  Vec2 toward;
  double depth;
};

/// Whether a segment's ends have caps, and not joins.
struct Ends {
  bool opens, closes;
};

/// Nothing where the segment is hidden, or has no width.
std::optional<Sighting> sight(const Query& query, bool meters, const Vertex& from, const Vertex& to,
                              Ends ends);

/// A CSS pixel of the screen at a vertex, in those of the map. It is 1 for lines on the ground.
double pixelSizeAt(const Query& query, const Vertex& vertex);

/// Moves a vertex in the air from its joint's base, so that on the screen it lies at its offset from both
/// legs. The vertex shader does the same.
Vertex offsetOnScreen(const Query& query, bool meters, Vertex vertex, const Joint& joint, double spread);

}  // namespace raystroke::map
