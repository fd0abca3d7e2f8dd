#pragma once

#include "map/project.hpp"

namespace raystroke::map {

/// For each point of a line, the squared error below which it is needed. `ranks` has an item for every point
/// of the map, and those that are not needed at `finest` get 0.
void rankPoints(const Projected& map, std::size_t line, double finest, std::span<float> ranks);

}  // namespace raystroke::map
