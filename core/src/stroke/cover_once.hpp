#pragma once

#include "stroke/dashes.hpp"

namespace raystroke::detail::stroke {

/// A stroke whose triangles do not overlap. The planar engine finds them; this cuts the dashes for it and
/// works out the attributes of what comes back. The input must be valid.
Result<Triangles> coverOnce(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern);

}  // namespace raystroke::detail::stroke
