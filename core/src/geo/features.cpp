#include "geo/features.hpp"

#include <cmath>

namespace raystroke::geo {

Failure validate(const Features& features) {
  const Lines& paths = features.paths;
  if (const Failure failure = raystroke::validate(paths)) return failure;
  if (paths.lineCount() != features.kinds.size())
    return invalidInput("kinds", "must have one item for each path");
  for (std::size_t path = 0; path < paths.lineCount(); ++path) {
    if (paths.begin(path) == paths.end(path)) return invalidInput("paths", "is empty", path);
    for (std::size_t index = paths.begin(path); index < paths.end(path); ++index) {
      const Vec2 place = paths.point(index);
      if (std::abs(place.y) > 90 || std::abs(place.x) > 36'000) {
        return invalidInput(
            "points", "is not on the globe: are the axes swapped, or the coordinates projected?", index);
      }
    }
  }
  for (std::size_t feature = 1; feature < features.offsets.size(); ++feature) {
    const std::size_t first = features.offsets[feature - 1];
    const std::size_t end = features.offsets[feature];
    if (end < first || end > features.kinds.size())
      return invalidInput("offsets", "is out of order or range", feature);
    for (std::size_t path = first; path < end; ++path) {
      const bool orphan = features.kinds[path] == PathKind::Hole &&
                          (path == first || features.kinds[path - 1] == PathKind::Line);
      if (orphan) return invalidInput("kinds", "is a hole without a shell", path);
    }
  }
  return std::nullopt;
}

}  // namespace raystroke::geo
