#include "planar/centerlines.hpp"

namespace raystroke::planar {

void Centerlines::load(const ThickLines& thick, std::size_t firstLine, std::size_t lastLine,
                       const Grid& grid) {
  vertices.clear();
  paths.clear();
  turning = 0;
  for (std::size_t line = firstLine; line < lastLine; ++line) addPath(thick, line, grid);
}

void Centerlines::addPath(const ThickLines& thick, std::size_t line, const Grid& grid) {
  const Lines& lines = thick.lines;
  const std::size_t begin = lines.begin(line), end = lines.end(line);
  if (begin == end) return;
  const bool closes = thick.rings.empty() ? thick.options.isRing(lines, line) : thick.rings[line] != 0;
  const std::size_t count = end - begin + closes;
  const auto first = std::uint32_t(vertices.size());
  Vertex* const start = vertices.extend(count + 1);
  Vertex* next = start;

  Vec2 direction = thick.directions.empty() ? Vec2{1, 0} : thick.directions[line];
  Vec2 previous = lines.point(begin);
  bool moved = false;
  for (std::size_t item = 0; item < count; ++item) {
    const std::size_t index = begin + item < end ? begin + item : begin;
    const Vec2 point = lines.point(index);
    const double radius = (thick.radii.empty() ? thick.radius : thick.radii[index]) * grid.stepsPerUnit;
    const Vec2 along = (point - previous) * grid.stepsPerUnit;
    const double distance = length(along);
    if (distance > 0x1p-400) {
      const Vec2 heading = along * (1 / distance);
      const double sine = std::abs(cross(direction, heading));
      const bool ahead = dot(direction, heading) > 0;
      turning += ahead ? 1.6 * sine : 3.2;
      // Rounding noise is no turn: it would leave a sliver, or pick a side where a line doubles straight
      // back.
      if (!moved || sine > 0x1p-44) {
        direction = heading;
      } else if (!ahead) {
        direction = -direction;
      }
      for (Vertex* vertex = moved ? next - 1 : start; vertex < next; ++vertex) vertex->direction = direction;
      next[-1].length = distance;
      moved = true;
    } else if (next > start && radius == next[-1].radius) {
      continue;
    }
    previous = point;
    *next++ = {grid.toSteps(point), direction, 0, radius, std::uint32_t(index), std::uint32_t(paths.size())};
  }

  const bool isRing = closes && moved;
  if (isRing) {
    next[-1].direction = start->direction;
    next[-1].length = start->length;
    *next++ = start[1];
  }
  vertices.resize(first + (next - start));
  paths.push_back({first, std::uint32_t(vertices.size() - 1), isRing});
}

}  // namespace raystroke::planar
