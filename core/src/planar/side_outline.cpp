#include "planar/side_outline.hpp"

#include <algorithm>

#include "planar/outline.hpp"

namespace raystroke::planar {

SideOutline::SideOutline(const Centerlines& centerlines, const Pen& pen, double radius)
    : LocalLines(roundingMargin / 4 / radius, roundingMargin / 4 / radius, 1),
      centerlines_(centerlines),
      radius_(radius),
      side_(*this, centerlines.paths, pen) {}

// A run of vertices takes in the segment after it too. Runs that only met would leave slivers once rounded.
void SideOutline::draw(std::size_t first, std::size_t last, Graph& graph) const {
  const auto corner = [&](std::uint32_t vertex, Vec2 radii) {
    const Centerlines::Vertex& here = centerlines_.vertices[vertex];
    graph.addCorner(here.point + radii * radius_, Outline::label(Part::Right, here.source));
  };
  for (auto from = std::uint32_t(first); from < last;) {
    const Centerlines::Path& path = centerlines_.paths[centerlines_.vertices[from].path];
    const std::size_t firstCorner = graph.points.size();
    side_.drawRun(from, std::min(path.last, std::uint32_t(last + 1)), corner);
    graph.closeRing(firstCorner);
    from = path.last + 1;
  }
}

}  // namespace raystroke::planar
