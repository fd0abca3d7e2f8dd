#pragma once

#include <cstdint>

#include "planar/overlay.hpp"
#include "planar/pen.hpp"
#include "planar/spine.hpp"

namespace raystroke::planar {

/// Thick lines drawn as a ring for each segment, join and cap, with labels that rise along the lines. That is
/// slower than an Outline, but it allows changing widths, and tells which piece covers a point.
class Pieces final : public Shapes {
 public:
  /// With `hulls`, each segment covers the hull of its end discs.
  Pieces(const Spine& spine, const Pen& pen, bool hulls) : spine_(spine), pen_(pen), hulls_(hulls) {}

  std::size_t count() const override { return spine_.stations.size(); }
  void draw(std::size_t first, std::size_t last, Graph& graph) const override;
  Source sourceOf(std::uint32_t label) const;

 private:
  /// Unit vectors from the two ends of a segment to its sides.
  struct Sides {
    Vec2 left, right;
  };

  Sides sidesOf(std::uint32_t segment) const;
  void drawSegment(std::uint32_t segment, Graph& graph) const;
  void drawJoin(std::uint32_t station, Graph& graph) const;
  void drawCap(std::uint32_t station, Vec2 direction, Graph& graph) const;
  void drawFront(std::uint32_t station, Sides sides, Vec2 direction, Graph& graph) const;
  Pen::Place placeAt(std::uint32_t station, Graph& graph) const;

  const Spine& spine_;
  const Pen& pen_;
  bool hulls_;
};

}  // namespace raystroke::planar
