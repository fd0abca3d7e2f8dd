#pragma once

#include "raystroke/lines.hpp"

namespace raystroke {

/// The parallel of each line, `distance` to its left, without the parts that come nearer than that to any
/// stretch of the line. Pieces run the way the line does, and are in order along it. `options.cap` has no
/// effect.
Result<Polylines> offset(const Lines& lines, double distance, const OutlineOptions& options = {});

}  // namespace raystroke
