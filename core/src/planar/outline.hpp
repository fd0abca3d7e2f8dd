#pragma once

#include <algorithm>
#include <cstdint>

#include "planar/centerlines.hpp"
#include "planar/overlay.hpp"
#include "planar/pen.hpp"

namespace raystroke::planar {

/// Thick lines of constant width, each drawn as one ring up its right side and back down its left. The ring
/// crosses itself freely, and winds once round a point for each segment, join and cap that covers it.
class Outline final : public Shapes {
 public:
  /// The radii are in grid steps. Caps take the smaller, and are left off unless the two are alike.
  Outline(const Centerlines& centerlines, const Pen& pen, double leftRadius, double rightRadius)
      : centerlines_(centerlines), pen_(pen), leftRadius_(leftRadius), rightRadius_(rightRadius) {}

  std::size_t count() const override { return centerlines_.vertices.size(); }
  void draw(std::size_t first, std::size_t last, Graph& graph) const override;
  /// One side of a ring: the right runs the way the ring does, and the left against it. `solid` says that the
  /// rest of the graph fills the other side.
  void drawLoop(const Centerlines::Path& ring, Part side, bool solid, Graph& graph) const;

  /// An edge's label says where it came from.
  static std::uint32_t label(Part part, std::uint32_t point) {
    return std::uint32_t(part) << 28 | (point + 1);
  }
  static Part partOf(std::uint32_t label) { return Part(label >> 28); }
  static std::uint32_t pointOf(std::uint32_t label) { return label % (1 << 28) - 1; }

 private:
  double capRadius() const { return std::min(leftRadius_, rightRadius_); }
  void drawJoins(const Centerlines::Path& run, Part side, bool shortSpokes, Graph& graph) const;
  std::uint32_t segmentSource(std::uint32_t vertex, Part side) const;
  void drawEnd(std::uint32_t index, bool forward, Cap cap, Graph& graph) const;

  const Centerlines& centerlines_;
  const Pen& pen_;
  double leftRadius_, rightRadius_;
};

}  // namespace raystroke::planar
