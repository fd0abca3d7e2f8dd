#pragma once

#include <optional>

#include "recipes/bodies.hpp"

namespace raystroke::recipes {

struct Overlap {
  /// Moving the body by normal * depth separates it from the wall.
  Vec3 normal;
  double depth;
  /// The body's corner that lies deepest along the normal, and where it is.
  int corner;
  Vec3 vertex;
};

/// Fault: it looks only at where the frame ends, so a fast body passes through a thin wall.
std::optional<Overlap> overlapAtEnd(const Body& start, const Move& move, const Body& wall);

struct HalfStepOptions {
  double threshold;
  /// Corrects one fault, so that a lesson can show the others.
  bool measureFromFace;
};

struct HalfSteps {
  static constexpr int limit = 40;

  /// False where the recipe would have run for ever.
  bool stopped;
  int count;
  /// What the recipe reports as the time of contact.
  double time;
  /// The fraction of the move at which the search ended.
  double reached;
  Vec3 point;
  Vec3 normal;
  /// The body's centre once it is moved back.
  Vec3 center;
};

std::optional<HalfSteps> halfSteps(const Body& body, const Move& move, const Body& wall,
                                   HalfStepOptions options);

struct CornerHit {
  double time;
  Vec3 point;
};

/// Fault: whatever fits between the rays is missed.
std::optional<CornerHit> cornerRays(const Body& body, Vec3 translation, const Body& wall);

}  // namespace raystroke::recipes
