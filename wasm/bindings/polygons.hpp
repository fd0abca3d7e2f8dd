#pragma once

#include "boundary.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::boundary {

/// Publishes coords, ringOffsets, polygonOffsets and ranges in slots 0 to 3, or fails with the result's
/// error.
Status publishPolygons(Result<Polygons> result);

}  // namespace raystroke::boundary
