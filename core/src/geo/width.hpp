#pragma once

#include "geo/earth.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::geo {

/// What lines are widened by. Lengths are in mean radii of the earth.
struct Width {
  double radius;
  /// The error allowed to each step that leaves the ground for the chart.
  double gap;
  /// Its tolerance is set.
  OutlineOptions outline;
  bool rightOnly;

  /// Whether the outline is just the places at a distance.
  bool isRound() const { return outline.join == Join::Round && outline.cap == Cap::Round && !rightOnly; }
  /// How far the outline can lie from the centre line.
  double reach() const;
};

/// From a distance in metres, of either sign, which errors call `name`.
Result<Width> widthFor(double distance, const char* name, const BufferOptions& options, double steps,
                       EarthModel earth);

}  // namespace raystroke::geo
