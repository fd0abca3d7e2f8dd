#pragma once

// How the types of raystroke/lines.hpp cross; wasm/src/stroke/{input,outline,results}.ts are the other side.

#include "boundary.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::boundary {

/// What stageLines() staged.
Lines linesAt(Address address);
/// What stageOutline() staged.
OutlineOptions outlineAt(Address address);

/// For takeTriangles() and takePolylines(). Each uses slots from 0 up, and returns the success status.
Status publishTriangles(Triangles& triangles);
Status publishPolylines(Polylines& polylines);

}  // namespace raystroke::boundary
