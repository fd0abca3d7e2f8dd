#include "planar/paths.hpp"

namespace raystroke::planar {

void Paths::clear() {
  coords_.clear();
  offsets_.resize(1);
}

void Paths::add(Vec2 point) {
  double* slot = coords_.extend(2);
  slot[0] = point.x;
  slot[1] = point.y;
}

void Paths::finish() {
  const auto count = std::uint32_t(coords_.size() / 2);
  if (count > offsets_.back()) offsets_.push_back(count);
}

void Paths::append(const Lines& lines, bool reversed) {
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    const std::size_t begin = lines.begin(line);
    const std::size_t end = lines.end(line);
    for (std::size_t index = begin; index < end; ++index)
      add(lines.point(reversed ? begin + end - 1 - index : index));
    finish();
  }
}

Lines Paths::view() const { return {coords_, offsets_}; }

Polylines reversed(const Lines& lines) {
  Polylines result{.offsets = {0}};
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    for (std::size_t index = lines.end(line); index-- > lines.begin(line);) {
      result.coords.append(lines.coords.subspan(index * lines.stride, 2));
    }
    result.offsets.push_back(std::uint32_t(result.coords.size() / 2));
  }
  return result;
}

double signedArea(const Lines& rings, std::size_t ring) {
  const Vec2 anchor = rings.point(rings.begin(ring));
  double twice = 0;
  for (std::size_t index = rings.begin(ring) + 1; index + 1 < rings.end(ring); ++index) {
    twice += cross(rings.point(index) - anchor, rings.point(index + 1) - anchor);
  }
  return twice / 2;
}

}  // namespace raystroke::planar
