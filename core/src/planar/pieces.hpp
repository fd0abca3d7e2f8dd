#pragma once

#include <cstdint>

#include "planar/centerlines.hpp"
#include "planar/overlay.hpp"
#include "planar/pen.hpp"

namespace raystroke::planar {

/// Thick lines drawn as a ring for each segment, join and cap, with labels that rise along the lines. That is
/// slower than an Outline, but it allows changing widths, and tells which piece covers a point.
class Pieces final : public Shapes {
 public:
  /// With `hulls`, each segment covers the hull of its end discs.
  Pieces(const Centerlines& centerlines, const Pen& pen, bool hulls)
      : centerlines_(centerlines), pen_(pen), hulls_(hulls) {}

  std::size_t count() const override { return centerlines_.vertices.size(); }
  void draw(std::size_t first, std::size_t last, Graph& graph) const override;
  Source sourceOf(std::uint32_t label) const;

 private:
  Sides sidesAlong(std::uint32_t segment) const;
  void drawSegment(std::uint32_t segment, Graph& graph) const;
  void drawJoin(std::uint32_t vertex, Graph& graph) const;
  void drawCap(std::uint32_t vertex, Vec2 direction, Graph& graph) const;
  void drawFront(std::uint32_t vertex, Sides sides, Vec2 direction, Graph& graph) const;
  Pen::Pivot pivotAt(std::uint32_t vertex, Graph& graph) const;

  const Centerlines& centerlines_;
  const Pen& pen_;
  bool hulls_;
};

}  // namespace raystroke::planar
