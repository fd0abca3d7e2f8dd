#include <algorithm>
#include <bit>

#include "math/observe.hpp"
#include "ray/batch.hpp"
#include "ray/triangle.hpp"

namespace raystroke {

bool ray::BatchQuery::test(RayState& state, std::uint32_t leaf, unsigned lanes) const {
  bool improved = false;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const std::uint32_t triangle = mesh.tree().leaves()[leaf].primitives[lane];
    const auto hit = intersectWatertight(state.ray, mesh.triangle(leaf, lane), side);
    if (!hit) continue;
    const HitRank rank = HitRank::of(*hit, triangle);
    if (!(rank < state.best)) continue;
    state.best = rank;
    state.t = hit->t;
    state.ray.far = std::min(state.ray.far, rank.distance);
    state.traversal.shorten(any ? -HUGE_VAL : state.ray.far);
    RAYSTROKE_OBSERVE("bvh.hit", triangle, hit->t);
    improved = true;
  }
  return improved;
}

void Mesh::cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const {
  static_assert(blockSize <= ray::maxStreamSize);
  ray::RayState states[blockSize];
  for (std::size_t each = 0; each < rays.size(); ++each) {
    ray::RayState& state = states[each];
    const ray::LocalRay local(tree_.frame(), rays[each], ray::noExtent);
    state.traversal = {local, rays[each].far};
    state.culler = ray::TriangleCuller(local);
    state.ray = rays[each];
    state.best = {};
  }

  const ray::BatchQuery query{*this, side, find == Find::Any};
  ray::RayState* unfinished[blockSize];
  std::size_t count = 0;
  for (std::size_t each = 0; each < rays.size();) {
    const bool whole = each % ray::packetSize == 0 && each + ray::packetSize <= rays.size();
    if (whole && ray::tracePacket(query, states + each)) {
      each += ray::packetSize;
    } else {
      unfinished[count++] = states + each;
      ++each;
    }
  }
  ray::traceStream(query, {unfinished, count});

  for (std::size_t each = 0; each < rays.size(); ++each) {
    if (!states[each].best.isHit()) continue;
    t[each] = states[each].t;
    index[each] = states[each].best.triangle();
  }
}

}  // namespace raystroke
