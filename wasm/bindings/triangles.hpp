#pragma once

#include "boundary.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::bindings {

/// Writes where the arrays are to the scratch block, as `trianglesLayout` has it.
void describeTriangles(const Triangles& triangles);

/// Describes a result, and keeps it until TypeScript has copied it and calls `dropTriangles`.
Failure holdTriangles(Result<Triangles> result);

}  // namespace raystroke::bindings
