#pragma once

#include "planar/thick_lines.hpp"

namespace raystroke::detail::stroke {

/// Consecutive edges of one ring of a boundary. They may wrap round its end.
struct Run {
  const planar::Boundary::Edge* ring;
  std::uint32_t ringSize, first, count;
  /// The input point at which it starts along the line.
  std::uint32_t order;

  const planar::Boundary::Edge& edge(std::size_t index) const { return ring[(first + index) % ringSize]; }
};

/// The longest runs that start and end on `side`, in order along the line. Spokes may lie between: they are
/// the steps that joins leave where segments are short.
Array<Run> runsOf(const planar::Boundary& boundary, planar::Part side);

}  // namespace raystroke::detail::stroke
