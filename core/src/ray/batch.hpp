#pragma once

#include <cstdint>
#include <span>

#include "ray/traversal_ray.hpp"
#include "ray/traversal_stack.hpp"
#include "ray/triangle.hpp"
#include "ray/triangle_culler.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

struct Nearest {
  HitRank rank;
  double t = HUGE_VAL;

  std::int32_t triangle() const { return rank.triangle() | -std::int32_t(!rank.isHit()); }
};

/// The progress of one ray of a batch through a mesh.
struct RayState {
  TraversalRay traversal;
  TriangleCuller culler;
  const Ray* ray;
  Nearest* nearest;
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
  bool test(const Ray& ray, std::uint32_t leaf, unsigned lanes, Nearest& nearest) const;
  /// The same, and shortens the traversal.
  bool test(RayState& state, std::uint32_t leaf, unsigned lanes) const {
    if (!test(*state.ray, leaf, lanes, *state.nearest)) return false;
    state.traversal.shorten(any ? -HUGE_VAL : math::min(state.ray->far, state.nearest->rank.distance));
    return true;
  }
};

inline constexpr std::size_t packetSize = 16;
inline constexpr std::size_t maxStreamSize = 128;

/// Traces up to maxStreamSize rays, by whichever of the next two suits them.
void traceBlock(const BatchQuery& query, std::span<const Ray> rays, Nearest* nearest);
/// Traces packetSize coherent rays. False if they prove incoherent, and are then left for traceStream().
bool tracePacket(const BatchQuery& query, RayState* states);
/// Traces up to maxStreamSize rays, coherent or not.
void traceStream(const BatchQuery& query, std::span<RayState*> states);

}  // namespace raystroke::ray
