#pragma once

#include "geo/paths.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::geo {

/// What a line is widened by. Lengths are in radians of arc.
struct Corridor {
  double radius;
  /// The error allowed to each step that leaves the sphere or returns to it.
  double gap;
  /// Its tolerance is set.
  BufferOptions options;

  /// A chain of round buffers is the buffer of the whole chain; other shapes need more care where they meet.
  bool isRound() const {
    return options.outline.join == Join::Round && options.outline.cap == Cap::Round &&
           options.side == BufferSide::Both;
  }
};

/// Adds rings of the chart that wind positively round just the places that the widened line covers.
Failure addCorridor(Paths& out, const Lines& lines, std::size_t line, const Corridor& corridor);

}  // namespace raystroke::geo
