#pragma once

#include "planar/overlay.hpp"
#include "planar/right_side.hpp"

namespace raystroke::planar {

/// The right side of lines in the plane.
class SideOutline final : public Shapes, LocalLines {
 public:
  /// The radius is in grid steps.
  SideOutline(const Centerlines& centerlines, const Pen& pen, double radius);

  std::size_t count() const override { return centerlines_.vertices.size(); }
  void draw(std::size_t first, std::size_t last, Graph& graph) const override;

 private:
  Vec2 arriving(std::uint32_t vertex) const override { return centerlines_.vertices[vertex - 1].direction; }
  Vec2 leaving(std::uint32_t vertex) const override { return centerlines_.vertices[vertex].direction; }
  Vec2 offset(std::uint32_t from, std::uint32_t to) const override {
    return (centerlines_.vertices[to].point - centerlines_.vertices[from].point) / radius_;
  }

  const Centerlines& centerlines_;
  double radius_;
  RightSide side_;
};

}  // namespace raystroke::planar
