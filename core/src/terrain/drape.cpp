#include "math/observe.hpp"
#include "raystroke/limits.hpp"
#include "terrain/section.hpp"

namespace raystroke {

namespace {

/// A segment that runs along an axis keeps its other coordinate to the last bit.
double toWorld(double place, double origin, double spacing, double start, double end) {
  return start == end ? start : origin + place * spacing;
}

}  // namespace

Result<Polylines> Terrain::drape(const Lines& lines) const {
  if (const Failure failure = validate(lines)) return *failure;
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
        if (vertexCount() > limits::outputVertices) {
          return limitExceeded("lines", "would drape to more than 100,000,000 vertices");
        }
      }
    }
  }
  draped.ranges.push_back(draped.offsets.size());
  draped.offsets.push_back(vertexCount());
  return draped;
}

}  // namespace raystroke
