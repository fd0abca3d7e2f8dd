#pragma once

#include "raystroke/detail/packed_lines.hpp"
#include "raystroke/lines.hpp"

namespace raystroke {

/// Keeps a subset of each line's points, its ends among them, and strays no farther than `tolerance` from the
/// rest. Distances are measured in the plane, and z is carried along. Each line gives one line.
Result<Polylines> simplify(const Lines& lines, double tolerance);

template <detail::LineRange Points>
Result<Polylines> simplify(const Points& points, double tolerance) {
  return simplify(detail::PackedLines(points).view(), tolerance);
}

}  // namespace raystroke
