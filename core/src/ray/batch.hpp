#pragma once

#include <cstdint>
#include <span>

#include "ray/traversal_ray.hpp"
#include "ray/traversal_stack.hpp"
#include "ray/triangle.hpp"
#include "ray/triangle_culler.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

/// The progress of one ray of a batch through a mesh.
struct RayState {
  TraversalRay traversal;
  TriangleCuller culler;
  /// Its `far` follows the nearest hit so far, which the next two describe.
  Ray ray;
  HitRank best;
  double t;
  /// What to visit next.
  Bvh::Child current;
  /// The lanes of the current leaf that need the exact test.
  unsigned candidates;
  TraversalStack stack;
};

/// What the rays of a batch have in common.
struct BatchQuery {
  const Mesh& mesh;
  Side side;
  /// Stop at the first hit found.
  bool any;

  /// Runs the exact test on some lanes of a leaf. True if the ray has a new nearest hit.
  bool test(RayState& state, std::uint32_t leaf, unsigned lanes) const;
};

inline constexpr std::size_t packetSize = 16;
inline constexpr std::size_t maxStreamSize = 64;

/// Traces packetSize coherent rays. False if they prove incoherent, and are then left for traceStream().
bool tracePacket(const BatchQuery& query, RayState* states);
/// Traces up to maxStreamSize rays, coherent or not.
void traceStream(const BatchQuery& query, std::span<RayState*> states);

}  // namespace raystroke::ray
