#pragma once

// A spike, or a whole shell, may have no area. It grows all the same, as it would if it were very thin.

#include "planar/paths.hpp"

namespace raystroke::planar {

/// Adds, as lines, the stretches of a shell that have its outside on both sides, `width` away.
void addCollapsedParts(Paths& out, const Lines& rings, std::size_t shell, double width);

/// The options to widen those lines with. A tip is a join that doubles back, which only a round one outlives.
/// A shell that is one point becomes a disc.
inline OutlineOptions collapsedOutline(OutlineOptions options, bool isPoint) {
  options.closed = false;
  options.cap = options.join == Join::Round || isPoint ? Cap::Round : Cap::Butt;
  return options;
}

}  // namespace raystroke::planar
