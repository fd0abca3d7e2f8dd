#include "ray/mesh_search.hpp"

#include <bit>

#include "ray/ray_probe.hpp"
#include "ray/sieve.hpp"
#include "ray/walk.hpp"

namespace raystroke {

ray::Found ray::search(const Mesh& mesh, Ray ray, Side side, bool any, Array<Found>* all) {
  const LocalRay local(mesh.tree().frame(), ray, noExtent);
  RayProbe probe(local, ray.far);
  const Sieve sieve(local);
  Found nearest{};
  walk(mesh.tree(), probe, [&](std::uint32_t leaf) {
    Mesh::LeafCorners spare;
    for (unsigned kept = sieve.keeps(mesh.corners(leaf, spare)); kept != 0; kept &= kept - 1) {
      const int lane = std::countr_zero(kept);
      const std::int32_t triangle = mesh.tree().leaves()[leaf].primitives[lane];
      const auto crossing = crossTriangle(ray, mesh.triangle(leaf, lane), side);
      if (!crossing) continue;
      if (all != nullptr) {
        all->push_back({*crossing, triangle, leaf, lane});
      } else if (crossing->t < ray.far || std::uint32_t(triangle) < std::uint32_t(nearest.triangle)) {
        nearest = {*crossing, triangle, leaf, lane};
        ray.far = crossing->t;
        probe.shorten(ray.far);
        RAYSTROKE_OBSERVE("bvh.hit", triangle, ray.far);
        if (any) return false;
      }
    }
    return true;
  });
  return nearest;
}

}  // namespace raystroke
