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

/// RGBA bytes, as they lie in memory, to and from a number for each.
inline simd::F32x4 unpacked(std::uint32_t color) {
  const auto bytes = simd::U8x16(simd::U32x4{color, 0, 0, 0});
  const auto wide = __builtin_shufflevector(bytes, bytes, 0, 4, 4, 4, 1, 4, 4, 4, 2, 4, 4, 4, 3, 4, 4, 4);
  return __builtin_convertvector(simd::I32x4(wide), simd::F32x4);
}

inline std::uint32_t packed(simd::F32x4 color) {
  // Adding 2²³ leaves the nearest whole number in the lowest byte.
  const auto bytes = simd::U8x16(color + 0x1p23F);
  return simd::U32x4(
      __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12))[0];
}

/// Rounds away what is below 1e-146, so that the squared distance between unequal points never underflows.
template <class Coordinates>
Coordinates flushTiny(Coordinates value) {
  return value + 1e-130 - 1e-130;
}

/// Whether a point's width, colour or z differs from that of the point before it.
bool stepsAt(const Lines& lines, const StrokeOptions& options, std::size_t index);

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
