#pragma once

// What a stroke has to know about its whole input before it writes anything.

#include "stroke/dashes.hpp"

namespace raystroke::detail::stroke {

/// The middle of the lines' bounding box, or the error for a coordinate that is out of range.
Result<Vec2> checkedCenter(const Lines& lines);

/// Checks all but the coordinates.
Failure validate(const Lines& lines, const StrokeOptions& options);

/// Refuses a stroke that would have more than limits::outputVertices, in time linear in the input.
Failure checkOutputSize(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern,
                        double verticesPerPoint);

}  // namespace raystroke::detail::stroke
