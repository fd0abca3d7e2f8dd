#pragma once

#include "planar/operand.hpp"
#include "planar/segment_index.hpp"

namespace raystroke::planar {

/// One region that many small things meet, each at a cost that follows the edges near it.
class Mask {
 public:
  explicit Mask(const Region& region);

  /// Whether anything within these bounds, in steps, can be inside the mask.
  bool mayMeet(const Bounds& bounds) const;
  /// Replaces the overlay's result with its intersection with the mask, or their difference.
  bool apply(Operation operation, Overlay& overlay);

 private:
  /// Adds edges that wind round each point strictly inside `box` as the mask does.
  void drawNear(const Bounds& box, Graph& graph) const;

  SegmentIndex edges_;
};

}  // namespace raystroke::planar
