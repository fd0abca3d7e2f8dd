#pragma once

// What an offset with round joins has to satisfy, for the property tests and the fuzzer.

#include "raystroke/offset.hpp"
#include "support/planar_checks.hpp"

namespace raystroke::test {

/// The first thing wrong with the offset of one open line, or "". `margin` is what rounding may add.
inline std::string faultInOffset(const Polylines& result, const Lines& line, double distance,
                                 double tolerance, double margin) {
  const Lines pieces = result.view();
  const double reach = std::abs(distance);
  if (result.ranges.size() != 2 || result.ranges[1] != pieces.lineCount()) return "the ranges are wrong";
  for (std::size_t piece = 0; piece < pieces.lineCount(); ++piece) {
    if (pieces.end(piece) - pieces.begin(piece) < 2) return "a piece has no segment";
    for (std::size_t index = pieces.begin(piece) + 1; index < pieces.end(piece); ++index) {
      const Vec2 from = pieces.point(index - 1);
      for (const double share : {0.0, 0.5, 1.0}) {
        const double away = distanceTo(line, from + (pieces.point(index) - from) * share);
        if (away > reach + margin) return "a point is too far from the line";
        if (away < reach - tolerance - margin) return "a point is too near the line";
      }
    }
  }

  // A point beside a segment belongs to the offset if nothing else is near even a little farther out.
  for (std::size_t index = 1; index < line.pointCount(); ++index) {
    const Vec2 step = line.point(index) - line.point(index - 1);
    if (length(step) < 100 * margin) continue;
    const Vec2 aside = leftOf(step) * (distance / length(step));
    for (const double share : {0.1, 0.5, 0.9}) {
      const Vec2 foot = line.point(index - 1) + step * share;
      if (distanceTo(line, foot + aside * 1.01) < reach * 1.01 * (1 - 1e-14)) continue;
      if (distanceTo(pieces, foot + aside) > tolerance + margin) return "a stretch is missing";
    }
  }
  return "";
}

}  // namespace raystroke::test
