#pragma once

#include "map/vertex.hpp"
#include "raystroke/map.hpp"

namespace raystroke::map {

/// How the pointer stands to one segment. Lengths are in CSS pixels.
struct Sighting {
  /// To the segment's edge, or 0 inside it; and to its middle.
  double outside, off;
  /// The share of the segment that lies before the point nearest to the pointer.
  double t;
};

/// Whether a segment's ends have caps, and not joins.
struct Ends {
  bool opens, closes;
};

/// Nothing where the segment is hidden, or has no width.
std::optional<Sighting> sight(const Query& query, bool meters, const Vertex& from, const Vertex& to,
                              Ends ends);

}  // namespace raystroke::map
