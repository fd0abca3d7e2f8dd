#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/detail/packed_lines.hpp"
#include "raystroke/lines.hpp"

namespace raystroke {

enum class Overlap : std::uint8_t {
  /// The fastest: triangles may overlap at tight corners and crossings.
  Allow,
  /// No two triangles of a line overlap.
  OncePerLine,
  /// No two triangles overlap at all.
  Once,
};

/// The defaults are SVG's. `join` to `tolerance` mean what they do in OutlineOptions.
struct StrokeOptions {
  /// The full width.
  double width = 1;
  /// One per input point, in place of `width`. With round joins and caps a segment covers the hull of its
  /// end discs; otherwise the trapezoid of its end widths.
  std::span<const double> widths;
  Join join = Join::Miter;
  Cap cap = Cap::Butt;
  double miterLimit = 4;
  std::optional<bool> closed;
  std::optional<double> tolerance;
  /// Lengths drawn and skipped in turn, as in SVG.
  std::span<const double> dash;
  double dashOffset = 0;
  Overlap overlap = Overlap::Allow;
  /// RGBA per input point, interpolated by distance along the line.
  std::span<const std::uint8_t> colors;
  bool distances = false;
  /// Only with Overlap::Allow.
  bool normals = false;
  Precision precision = Precision::Float32;
  /// One per line, in place of `width`.
  std::span<const double> lineWidths;
  /// RGBA per line, in place of `colors`. The result has colours per vertex all the same.
  std::span<const std::uint8_t> lineColors;
  /// The result's origin. Unset: near the middle of the input.
  std::optional<Vec2> origin;

  OutlineOptions outline() const { return {join, cap, miterLimit, closed, tolerance}; }
};

/// Takes a stroke in parts while they are still in cache. Each part continues the arrays of the one before,
/// and its indices count from the first part's first vertex. The function may move arrays out of `part`.
using TakePart = void (*)(Triangles& part);

/// Triangles that cover SVG 2's stroke shape of each line. Lines with a stride of 3 give `z` too.
/// With `takePart`, the result is only the last part, and the ranges of the whole.
Result<Triangles> stroke(const Lines& lines, const StrokeOptions& options, TakePart takePart = nullptr);

template <detail::LineRange Points>
Result<Triangles> stroke(const Points& points, const StrokeOptions& options = {}) {
  return stroke(detail::PackedLines(points).view(), options);
}

}  // namespace raystroke
