#pragma once

#include "raystroke/terrain.hpp"

namespace raystroke::terrain {

/// Zeroes four floats past the last height, because cellBounds() reads whole vectors.
void padHeights(Grid& grid);

/// A node of level 0, whose blocks are single cells. The grid must be padded.
Node cellBounds(const Grid& grid, int nodeColumn, int nodeRow);

/// The grid must be padded.
HeightPyramid buildPyramid(const Grid& grid);

}  // namespace raystroke::terrain
