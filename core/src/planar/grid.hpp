#pragma once

#include "raystroke/lines.hpp"

namespace raystroke::planar {

/// The lattice that the engine works on. Its step is a power of two and its origin a multiple of the step, so
/// whole numbers stay whole, and every lattice point is exactly a double in the caller's units too.
struct Grid {
  /// Grid coordinates stay within 2^bits of zero. The predicates are exact up to `fineBits`.
  static constexpr int fineBits = 45;
  /// Few enough that a float holds each coordinate exactly.
  static constexpr int floatBits = 24;

  Vec2 origin{};
  double step = 1;
  double stepsPerUnit = 1;

  /// The finest grid that holds lines `first` up to `last` and everything within `reach` of them.
  static Grid around(const Lines& lines, std::size_t first, std::size_t last, double reach,
                     int bits = fineBits);
  static int bitsFor(Precision precision) { return precision == Precision::Float32 ? floatBits : fineBits; }

  /// Not yet rounded.
  Vec2 toSteps(Vec2 point) const { return (point - origin) * stepsPerUnit; }
  Vec2 toUnits(Vec2 point) const { return origin + point * step; }
};

/// In steps of a fine grid: far more than rounding moves an edge, and far less than anyone can see.
inline constexpr double roundingMargin = 64;

}  // namespace raystroke::planar
