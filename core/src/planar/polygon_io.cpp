#include "planar/polygon_io.hpp"

#include "planar/outline.hpp"

namespace raystroke::planar {

namespace {

bool isNegligible(std::span<const Rings::Corner> corners, double artefactWidth) {
  double twiceArea = 0, perimeter = 0;
  bool hasSpoke = false;
  Vec2 previous = corners.back().point - corners.front().point;
  for (const Rings::Corner& corner : corners) {
    const Vec2 point = corner.point - corners.front().point;
    twiceArea += cross(previous, point);
    perimeter += length(point - previous);
    hasSpoke |= Outline::partOf(corner.label) == Part::Spoke;
    previous = point;
  }
  // The bound on the length keeps a long thin tail from hiding a ring of real size.
  const bool mayBeArtefact = hasSpoke && perimeter < 256 * artefactWidth;
  const double meanWidth = std::abs(twiceArea) / perimeter;
  return meanWidth < 2 || (mayBeArtefact && meanWidth < artefactWidth);
}

void appendRing(std::span<const Rings::Corner> corners, const Grid& grid, Array<double>& coords) {
  const std::size_t start = coords.size();
  double* const first = coords.extend(2 * corners.size() + 2);
  double* next = first;
  Vec2 previous = corners.back().point;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 point = corners[index].point;
    if (turn(point - previous, corners[index + 1 < corners.size() ? index + 1 : 0].point - point) != 0) {
      *next++ = grid.toUnits(point).x;
      *next++ = grid.toUnits(point).y;
    }
    previous = point;
  }
  *next++ = first[0];
  *next++ = first[1];
  coords.resize(start + (next - first));
}

}  // namespace

Failure validate(const PolygonsView& polygons) {
  if (const Failure failure = raystroke::validate(polygons.rings)) return failure;
  std::uint32_t previous = 0;
  for (std::size_t index = 0; index < polygons.polygonOffsets.size(); ++index) {
    const std::uint32_t offset = polygons.polygonOffsets[index];
    if (offset > polygons.rings.lineCount())
      return invalidInput("polygonOffsets", "is past the last ring", index);
    if (offset < previous) return invalidInput("polygonOffsets", "is less than the offset before it", index);
    previous = offset;
  }
  return std::nullopt;
}

Grid gridAround(const PolygonsView& polygons, std::size_t first, std::size_t last, double reach, int bits) {
  if (first == last) return {};
  return Grid::around(polygons.rings, polygons.polygonOffsets[first], polygons.polygonOffsets[last], reach,
                      bits);
}

bool resolvePolygon(const PolygonsView& polygons, std::size_t polygon, const Grid& grid, Overlay& overlay,
                    bool* shellIsSimple) {
  const auto drawRing = [&](std::uint32_t ring, Graph& graph) { graph.addRing(polygons.rings, ring, grid); };
  bool ignored = true;
  return resolveRings(polygons.polygonOffsets[polygon], polygons.polygonOffsets[polygon + 1], overlay,
                      drawRing, shellIsSimple ? *shellIsSimple : ignored);
}

void GridPolygons::draw(std::size_t first, std::size_t last, Graph& graph) const {
  for (std::size_t ring = polygons_.polygonOffsets[first]; ring < polygons_.polygonOffsets[last]; ++ring) {
    graph.addRing(polygons_.rings, ring, grid_);
  }
}

void PolygonWriter::append(const Region& region, const Grid& grid, ArtefactWidths artefactWidths,
                           Polygons& polygons) {
  rings_.trace(region);
  bool shellKept = false;
  for (const Rings::Ring& ring : rings_.all()) {
    const auto corners = rings_.corners(ring);
    if (!ring.isHole) {
      shellKept = !isNegligible(corners, artefactWidths.shell);
      if (shellKept) polygons.polygonOffsets.push_back(0);
    }
    if (!shellKept || (ring.isHole && !ring.mayHoldIsland && isNegligible(corners, artefactWidths.hole)))
      continue;
    appendRing(corners, grid, polygons.coords);
    polygons.polygonOffsets.back() = std::uint32_t(polygons.ringOffsets.size());
    polygons.ringOffsets.push_back(std::uint32_t(polygons.coords.size() / 2));
  }
}

}  // namespace raystroke::planar
