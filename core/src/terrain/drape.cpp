#include <algorithm>

#include "math/observe.hpp"
#include "raystroke/limits.hpp"
#include "terrain/section.hpp"

namespace raystroke {

namespace {

/// A segment that runs along an axis keeps its other coordinate to the last bit.
double toWorld(double place, double origin, double spacing, double start, double end) {
  return start == end ? start : origin + place * spacing;
}

constexpr Error tooManyVertices = limitExceeded("lines", "would drape to more than 100,000,000 vertices");

/// At least the number of triangle edges under a segment in grid coordinates.
double mostEdgesUnder(Vec2 step, const Grid& grid) {
  const double across = std::min<double>(std::abs(step.x), grid.columns);
  const double along = std::min<double>(std::abs(step.y), grid.rows);
  return 2 * (across + along) + 4;
}

/// Drapes a sample of the segments, so that a result far past the limit is refused before it fills the heap.
bool isSurelyTooLong(const Terrain& terrain, const Lines& lines) {
  const terrain::Ground ground(terrain);
  const auto forEachSegment = [&](const auto& visit) {
    for (std::size_t line = 0; line < lines.lineCount(); ++line) {
      for (std::size_t index = lines.begin(line) + 1; index < lines.end(line); ++index) {
        visit(index, ground.toGrid(lines.point(index - 1)), ground.toGrid(lines.point(index)));
      }
    }
  };
  double most = 0;
  forEachSegment(
      [&](std::size_t, Vec2 start, Vec2 end) { most += mostEdgesUnder(end - start, terrain.grid()); });
  if (most <= limits::outputVertices) return false;

  double mostInSample = 0;
  double foundInSample = 0;
  forEachSegment([&](std::size_t index, Vec2 start, Vec2 end) {
    // One in 32, by a hash, which follows no pattern that the input may have.
    if (std::uint32_t(index) * 0x9e3779b9U >> 27 != 0) return;
    mostInSample += mostEdgesUnder(end - start, terrain.grid());
    for (terrain::Section section(terrain, start, end); section.next();) foundInSample += section.onGround();
  });
  return foundInSample * most > 1.05 * limits::outputVertices * mostInSample;
}

}  // namespace

Result<Polylines> Terrain::drape(const Lines& lines) const {
  if (const Failure failure = validate(lines)) return *failure;
  if (isSurelyTooLong(*this, lines)) return tooManyVertices;
  const terrain::Ground ground(*this);
  Polylines draped{.stride = 3};
  const auto vertexCount = [&] { return std::uint32_t(draped.coords.size() / 3); };

  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    draped.ranges.push_back(draped.offsets.size());
    bool needsNewPiece = true;
    bool moved = false;
    for (std::size_t index = lines.begin(line), end = lines.end(line); index < end; ++index) {
      const bool last = index + 1 == end;
      const Vec2 a = lines.point(index);
      const Vec2 b = lines.point(last ? index : index + 1);
      // Only a line that never moves drapes as a point.
      const bool still = a == b;
      if (still && (moved || !last)) continue;
      moved = true;

      const Vec2 start = ground.toGrid(a);
      const auto add = [&](Vec3 place, bool isInput, Vec2 input) {
        const Vec3 vertex{isInput ? input.x : toWorld(place.x, grid_.origin.x, grid_.spacing.x, a.x, b.x),
                          isInput ? input.y : toWorld(place.y, grid_.origin.y, grid_.spacing.y, a.y, b.y),
                          place.z};
        std::memcpy(draped.coords.extend(3), &vertex, sizeof vertex);
        RAYSTROKE_OBSERVE("terrain.drape", vertex, needsNewPiece);
      };
      for (terrain::Section section(*this, start, ground.toGrid(b)); section.next();) {
        if (section.onGround()) {
          if (needsNewPiece) {
            draped.offsets.push_back(vertexCount());
            add(section.from(), Vec2{section.from().x, section.from().y} == start, a);
          }
          needsNewPiece = false;
          if (!still) add(section.to(), section.isLast(), b);
        } else {
          needsNewPiece = true;
        }
        if (vertexCount() > limits::outputVertices) return tooManyVertices;
      }
    }
  }
  draped.ranges.push_back(draped.offsets.size());
  draped.offsets.push_back(vertexCount());
  return draped;
}

}  // namespace raystroke
