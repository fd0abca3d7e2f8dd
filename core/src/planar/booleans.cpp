#include <cstring>

#include "planar/exact_writer.hpp"
#include "planar/line_clipper.hpp"
#include "planar/mask.hpp"
#include "raystroke/limits.hpp"

namespace raystroke {

using namespace planar;

namespace {

/// What an operand's errors call its coords, its ring offsets and its polygon offsets.
using Names = const char* [3];

Failure validateAs(const Names& names, const PolygonsView& polygons) {
  Failure failure = planar::validate(polygons);
  const Names plain = {"coords", "offsets", "polygonOffsets"};
  for (int name = 0; failure && name < 3; ++name) {
    if (std::strcmp(failure->subject, plain[name]) == 0) failure->subject = names[name];
  }
  return failure;
}

/// The rings of polygons `first` up to `last`.
Lines ringsOf(const PolygonsView& polygons, std::size_t first, std::size_t last) {
  static constexpr std::uint32_t noRings[] = {0};
  const Lines& rings = polygons.rings;
  if (first == last || polygons.polygonOffsets[first] == polygons.polygonOffsets[last]) return {{}, noRings};
  if (rings.offsets.empty()) return rings;
  const std::uint32_t firstRing = polygons.polygonOffsets[first];
  return {rings.coords, rings.offsets.subspan(firstRing, polygons.polygonOffsets[last] - firstRing + 1),
          rings.stride};
}

Lines ringsOf(const PolygonsView& polygons) { return ringsOf(polygons, 0, polygons.polygonCount()); }

Bounds boundsOf(const Lines& lines, Bounds bounds = {}) {
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    for (std::size_t index = lines.begin(line); index < lines.end(line); ++index)
      bounds.add(lines.point(index));
  }
  return bounds;
}

Grid gridFor(const Bounds& bounds) {
  if (bounds.min.x > bounds.max.x) return {};
  const double corners[] = {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y};
  return Grid::around({corners}, 0, 1, 0);
}

bool load(const PolygonsView& polygons, const Grid& grid, Overlay& overlay, Operand& operand) {
  for (std::size_t polygon = 0; polygon < polygons.polygonCount(); ++polygon) {
    if (!resolvePolygon(polygons, polygon, grid, overlay)) return false;
    operand.add(overlay.result());
  }
  return true;
}

}  // namespace

Result<Polygons> overlay(const PolygonsView& a, const PolygonsView& b, Operation operation, bool dissolve) {
  if (const Failure failure = validateAs({"a.coords", "a.ringOffsets", "a.polygonOffsets"}, a))
    return *failure;
  if (const Failure failure = validateAs({"b.coords", "b.ringOffsets", "b.polygonOffsets"}, b))
    return *failure;
  if (!dissolve && operation != Operation::Intersection && operation != Operation::Difference) {
    return invalidInput("dissolve", "can be false only for an intersection or a difference");
  }
  const Grid grid = gridFor(boundsOf(ringsOf(a), boundsOf(ringsOf(b))));
  ExactWriter writer(grid);
  Overlay overlay;
  Operand first, second;
  if (!load(b, grid, overlay, second)) return tooManyCrossings;
  Polygons result;
  if (dissolve) {
    writer.addInput(ringsOf(a));
    writer.addInput(ringsOf(b));
    if (!load(a, grid, overlay, first) || !combine(first, second, operation, overlay))
      return tooManyCrossings;
    if (const Failure failure = writer.append(overlay, result)) return *failure;
    return result;
  }

  if (!second.dissolve(overlay)) return tooManyCrossings;
  Mask mask(overlay.result());
  writer.addInput(ringsOf(b));
  result.ranges.push_back(0);
  for (std::size_t polygon = 0; polygon < a.polygonCount(); ++polygon) {
    const Lines rings = ringsOf(a, polygon, polygon + 1);
    const Bounds bounds = boundsOf(rings);
    const bool isEmpty = bounds.min.x > bounds.max.x;
    if (!isEmpty && (operation == Operation::Difference ||
                     mask.mayMeet({grid.toSteps(bounds.min), grid.toSteps(bounds.max)}))) {
      writer.addInput(rings);
      if (!resolvePolygon(a, polygon, grid, overlay) || !mask.apply(operation, overlay))
        return tooManyCrossings;
      if (const Failure failure = writer.append(overlay, result)) return *failure;
    }
    result.ranges.push_back(std::uint32_t(result.polygonOffsets.size() - 1));
  }
  return result;
}

Result<Polylines> clip(const Lines& lines, const PolygonsView& mask, Keep keep) {
  if (const Failure failure = validate(lines)) return *failure;
  if (const Failure failure = validateAs({"mask.coords", "mask.ringOffsets", "mask.polygonOffsets"}, mask))
    return *failure;
  const Result<Polygons> region = overlay(mask, {}, Operation::Union);
  if (!region) return region.error();

  LineClipper clipper(*region, 2 * gridFor(boundsOf(ringsOf(mask))).step, keep);
  Polylines result{.offsets = {0}, .stride = lines.stride, .ranges = {0}};
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    clipper.clip(lines, line, result);
    if (result.offsets.back() > limits::outputVertices) return tooManyVertices;
    result.ranges.push_back(std::uint32_t(result.offsets.size() - 1));
  }
  return result;
}

}  // namespace raystroke
