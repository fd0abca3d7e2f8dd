#include <bit>

#include "math/observe.hpp"
#include "ray/batch.hpp"
#include "ray/triangle.hpp"

namespace raystroke {

bool ray::BatchQuery::test(const Ray& ray, std::uint32_t leaf, unsigned lanes, Nearest& nearest) const {
  bool improved = false;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const std::uint32_t triangle = mesh.tree().leaves()[leaf].primitives[lane];
    const auto hit = intersectWatertight(ray, mesh.triangle(leaf, lane), side);
    if (!hit) continue;
    const HitRank rank = HitRank::of(*hit, triangle);
    if (!(rank < nearest.rank)) continue;
    nearest = {rank, hit->t};
    RAYSTROKE_OBSERVE("bvh.hit", triangle, hit->t);
    improved = true;
  }
  return improved;
}

void ray::traceBlock(const BatchQuery& query, std::span<const Ray> rays, Nearest* nearest) {
  RayState states[maxStreamSize];
  for (std::size_t each = 0; each < rays.size(); ++each) {
    RayState& state = states[each];
    const LocalRay local(query.mesh.tree().frame(), rays[each], noExtent);
    state.traversal = {local, rays[each].far};
    state.culler = TriangleCuller(local);
    state.ray = &rays[each];
    state.nearest = &nearest[each];
    nearest[each] = {};
  }

  RayState* unfinished[maxStreamSize];
  std::size_t count = 0;
  for (std::size_t each = 0; each < rays.size();) {
    const bool whole = each % packetSize == 0 && each + packetSize <= rays.size();
    if (whole && tracePacket(query, states + each)) {
      each += packetSize;
    } else {
      unfinished[count++] = states + each;
      ++each;
    }
  }
  traceStream(query, {unfinished, count});
}

void Mesh::cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const {
  static_assert(blockSize <= ray::maxStreamSize);
  ray::Nearest nearest[blockSize];
  ray::traceBlock({*this, side, find == Find::Any}, rays, nearest);
  for (std::size_t each = 0; each < rays.size(); ++each) {
    t[each] = nearest[each].t;
    index[each] = nearest[each].triangle();
  }
}

}  // namespace raystroke
