#pragma once

#include <cstddef>

#include "math/simd.hpp"
#include "raystroke/stroke.hpp"

namespace raystroke::detail::stroke {

/// A point of a centre line, with all that the stroke is there.
struct Station {
  Vec2 point;
  /// Unit, along the segment that leaves. A segment of no length keeps the direction of the one before it.
  Vec2 direction;
  /// The length of line before it.
  double distance;
  double radius;
  double z;
  simd::F32x4 color;
};

inline double widthOfLine(const StrokeOptions& options, std::size_t line) {
  return options.lineWidths.empty() ? options.width : options.lineWidths[line];
}

/// The station at `distance`, which is clamped to the segment from `from` to `to`.
Station stationAt(const Station& from, const Station& to, double distance);

/// A line or a dash. A point repeats only where the style steps. A ring ends on its first point.
struct Path {
  Array<Station> stations;
  bool ring = false;

  void load(const Lines& lines, std::size_t line, const StrokeOptions& options);
};

}  // namespace raystroke::detail::stroke
