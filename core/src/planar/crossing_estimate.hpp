#pragma once

// Estimates by sampling, so that hopeless input is refused at once. Each errs low, by a margin that chance
// does not bridge, and depends on nothing but the graph.

#include "planar/graph.hpp"

namespace raystroke::planar {

/// Whether the edges cross each other more than `limit` times.
bool surelyCrossesMoreThan(const Graph& graph, double limit);

/// The same, counting only the crossings on the boundary of what the graph winds positively round.
bool outlineSurelyCrossesMoreThan(const Graph& graph, double limit);

}  // namespace raystroke::planar
