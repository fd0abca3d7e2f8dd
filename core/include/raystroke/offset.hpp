#pragma once

#include "raystroke/detail/packed_lines.hpp"
#include "raystroke/lines.hpp"

namespace raystroke {

/// The parallel of each line, `distance` to its left, without the parts that come nearer than that to any
/// stretch of the line. Pieces run the way the line does, and are in order along it. `options.cap` has no
/// effect.
Result<Polylines> offset(const Lines& lines, double distance, const OutlineOptions& options = {});

template <detail::LineRange Points>
Result<Polylines> offset(const Points& points, double distance, const OutlineOptions& options = {}) {
  return offset(detail::PackedLines(points).view(), distance, options);
}

}  // namespace raystroke
