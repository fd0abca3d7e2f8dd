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

/// Leaves what ring `shell` fills, less what any ring after it up to `end` fills, as the overlay's result.
/// `drawRing(ring, graph)` supplies the rings, and the shell comes last.
bool resolveRings(std::uint32_t shell, std::uint32_t end, Overlay& overlay, const auto& drawRing,
                  bool& shellIsSimple) {
  // Holes come first, so that one reversal turns them all inside out.
  Graph filled;
  for (std::uint32_t ring = end; ring-- > shell;) {
    drawRing(ring, overlay.begin());
    if (!overlay.resolve(Rule::NonZero)) return false;
    shellIsSimple = overlay.wasSimple();
    if (shell + 1 == end) return true;
    if (ring == shell) filled.reverse();
    filled.append(overlay.result());
  }
  overlay.begin().append(filled);
  return overlay.resolve(Rule::Positive);
}

/// resolveRings() for one of `polygons`.
bool resolvePolygon(const PolygonsView& polygons, std::size_t polygon, const Grid& grid, Overlay& overlay,
                    bool* shellIsSimple = nullptr);

/// Valid polygons that lie on the grid already.
class GridPolygons final : public Shapes {
 public:
  GridPolygons(const Polygons& polygons, const Grid& grid) : polygons_(polygons.view()), grid_(grid) {}

  std::size_t count() const override { return polygons_.polygonCount(); }
  void draw(std::size_t first, std::size_t last, Graph& graph) const override;

 private:
  PolygonsView polygons_;
  const Grid& grid_;
};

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
