#pragma once

// How polygons get onto the grid and off it again.

#include "planar/overlay.hpp"
#include "planar/rings.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::planar {

/// Errors name "coords", "offsets" (those of the rings) or "polygonOffsets".
Failure validate(const PolygonsView& polygons);

/// The grid for polygons `first` up to `last`.
Grid gridAround(const PolygonsView& polygons, std::size_t first, std::size_t last, double reach,
                int bits = Grid::fineBits);

/// Leaves what the shell fills, less what any hole fills, as the overlay's result.
bool resolvePolygon(const PolygonsView& polygons, std::size_t polygon, const Grid& grid, Overlay& overlay);

/// Where chords stand in for arcs, the edges of inner joins can show through the gaps and enclose small rings
/// that the true shape lacks. A ring with such an edge and a mean width below these, in grid steps, is one.
struct ArtefactWidths {
  double hole = 0, shell = 0;
};

class PolygonWriter {
 public:
  /// Leaves out artefacts, slivers of the grid's own size, and corners where a ring runs straight on.
  void append(const Region& region, const Grid& grid, ArtefactWidths artefactWidths, Polygons& polygons);

 private:
  Rings rings_;
};

}  // namespace raystroke::planar
