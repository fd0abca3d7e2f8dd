#pragma once

#include "raystroke/geo.hpp"

namespace raystroke::geo {

Failure validate(const Features& features);

/// Some paths of a Features.
struct Feature {
  Lines paths;
  std::span<const PathKind> kinds;

  /// One past the last hole of the polygon whose shell this is.
  std::size_t endOfPolygon(std::size_t shell) const {
    std::size_t end = shell + 1;
    while (end < kinds.size() && kinds[end] == PathKind::Hole) ++end;
    return end;
  }
};

inline std::size_t featureCount(const Features& features) {
  return features.offsets.empty() ? 0 : features.offsets.size() - 1;
}

inline Feature featureOf(const Features& features, std::size_t index) {
  const std::size_t first = features.offsets[index];
  const std::size_t count = features.offsets[index + 1] - first;
  const Lines& paths = features.paths;
  // Paths without offsets are one path.
  const auto offsets = paths.offsets.empty() ? paths.offsets : paths.offsets.subspan(first, count + 1);
  return {{paths.coords, offsets, paths.stride}, features.kinds.subspan(first, count)};
}

}  // namespace raystroke::geo
