#pragma once

#include "raystroke/elevation.hpp"

namespace raystroke::geo {

/// A block of an Elevation's samples, with 1 for those that are chosen and 0 for the rest.
struct SampleMask {
  Array<std::uint8_t> flags;
  int firstColumn, firstRow;
  int columns, rows;
};

/// Valid polygons round the chosen samples, in longitude and latitude and cut at the antimeridian. The
/// outline passes halfway between a chosen sample and each neighbour that is not, so no two rings touch.
Polygons outline(const Elevation& elevation, const SampleMask& mask);

}  // namespace raystroke::geo
