#include "ray/mesh_search.hpp"

#include <algorithm>
#include <bit>

#include "ray/traversal_ray.hpp"
#include "ray/traverse.hpp"
#include "ray/triangle_culler.hpp"

namespace raystroke {

ray::LeafHit ray::search(const Mesh& mesh, Ray ray, Side side, bool any, Array<LeafHit>* all,
                         const Filter& filter) {
  const LocalRay local(mesh.tree().frame(), ray, noExtent);
  TraversalRay traversal(local, ray.far);
  const TriangleCuller culler(local);
  LeafHit nearest{};
  HitRank best;
  traverse(mesh.tree(), traversal, [&](std::uint32_t leaf) {
    Mesh::LeafCorners scratch;
    for (unsigned candidates = culler.candidates(mesh.corners(leaf, scratch)); candidates != 0;
         candidates &= candidates - 1) {
      const int lane = std::countr_zero(candidates);
      const std::int32_t triangle = mesh.tree().leaves()[leaf].primitives[lane];
      const auto hit = intersectWatertight(ray, mesh.triangle(leaf, lane), side);
      if (!hit || filter.ignores(triangle)) continue;
      if (all != nullptr) {
        all->push_back({*hit, triangle, leaf, lane});
      } else if (const HitRank rank = HitRank::of(*hit, triangle); rank < best) {
        nearest = {*hit, triangle, leaf, lane};
        best = rank;
        ray.far = std::min(ray.far, rank.distance);
        traversal.shorten(ray.far);
        RAYSTROKE_OBSERVE("bvh.hit", triangle, hit->t);
        if (any) return false;
      }
    }
    return true;
  });
  return nearest;
}

}  // namespace raystroke
