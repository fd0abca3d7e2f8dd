#pragma once

// A line's parallel at every distance at once, so that zooming needs no new geometry.
//
// Each edge moves sideways as the offset grows, and each corner slides along its bisector. On the inside of a
// bend an edge shrinks to nothing, and its two ends go on as one. These are the edge events of the straight
// skeleton (Aichholzer et al., 1995). Split events are left out on purpose: a line is never cut where it
// crosses or passes itself. Outer corners are rounded by edges that start with no length (Tanase and
// Veltkamp, 2004).
//
// An inlet that is narrower than twice the offset has no room for both its legs. A route keeps them, since it
// goes there and back, and they cross. The outline of an area passes over it.

#include "map/trace.hpp"

namespace raystroke::map {

/// An edge beside a joint, for lines in the air, whose offset is turned to face the eye.
struct Leg {
  /// Its direction on the map.
  float x = 0, y = 0;
  /// Metres to a world, and its length in worlds.
  float climb = 0, run = 0;
};

/// Where consecutive points of a path lie over a range of spreads. A spread is worlds to a unit of offset.
struct Joint {
  /// At this spread the points pass to the joint `successor`, which comes later in the list.
  double until = INFINITY;
  std::uint32_t successor = 0;
  /// The points that it holds. On a ring they may run past the end and on from the start.
  std::uint32_t first, last;
  /// They lie at base + velocity * spread from the place of `last`.
  Vec2 base{}, velocity{};
  Leg in{}, out{};
};

struct Wavefront {
  /// Point i starts as joints[i].
  Array<Joint> joints;
  /// For each point: how much a unit of spread lengthens the path before it, while no edge has vanished.
  Array<float> lengthening;

  const Joint& jointAt(std::size_t point, double spread) const {
    const Joint* joint = &joints[point];
    while (joint->until <= spread) joint = &joints[joint->successor];
    return *joint;
  }
};

/// Repeats the points of `path` where a corner needs more than one. Without offsets of the map's own, every
/// point has that of `side`: 1 for the right, and -1 for the left.
void growWavefront(const Projected& map, double side, Path& path, Wavefront& wavefront);

/// Where a point of the path that a joint holds would lie at a spread of 0.
Vec2 basePlace(const Path& path, const Joint& joint, std::size_t point);

}  // namespace raystroke::map
