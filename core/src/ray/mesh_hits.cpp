// The queries that are made of one or more searches along a ray.

#include <cmath>

#include "math/sort.hpp"
#include "ray/checks.hpp"
#include "ray/mesh_search.hpp"

namespace raystroke {

namespace {

using ray::LeafHit;

MeshHit describe(const Mesh& mesh, const LeafHit& found) {
  return {ray::describe(found, mesh.triangle(found.leaf, found.lane)), std::uint32_t(found.triangle)};
}

}  // namespace

std::optional<MeshHit> Mesh::nearestHit(const Ray& ray, Side side, const Filter& filter) const {
  const LeafHit found = ray::search(*this, ray, side, false, nullptr, filter);
  return found.triangle < 0 ? std::nullopt : std::optional(describe(*this, found));
}

Result<Array<MeshHit>> Mesh::raycastAll(const Ray& ray, Side side, const Filter& filter) const {
  if (auto failure = ray::checkRay(ray)) return *failure;
  Array<LeafHit> all;
  ray::search(*this, ray, side, false, &all, filter);
  math::stableSort(all.data(), all.size(), [](const LeafHit& a, const LeafHit& b) {
    return ray::HitRank::of(a, a.triangle) < ray::HitRank::of(b, b.triangle);
  });

  Array<MeshHit> hits;
  const LeafHit* lastOnEdge = nullptr;
  for (const LeafHit& found : all) {
    // On an edge, t comes from exact arithmetic, so two reports of one point differ in the last digits at
    // most.
    if (found.onEdge && lastOnEdge && found.t - lastOnEdge->t <= 0x1p-49 * std::abs(found.t)) continue;
    if (found.onEdge) lastOnEdge = &found;
    hits.push_back(describe(*this, found));
  }
  return hits;
}

Result<bool> Mesh::contains(Vec3 point) const {
  if (auto failure = ray::checkPoint(point, "point")) return *failure;
  for (int axis = 0; axis < 3; ++axis) {
    if (point[axis] < bounds_.min[axis] || point[axis] > bounds_.max[axis]) return false;
  }

  // One ray would do for a closed mesh. A majority of three tolerates a small hole.
  int votes[2] = {};
  Array<LeafHit> all;
  Vec3 direction{0.5411961001461969, 0.7236067977499789, -0.4283728590146271};
  for (int attempt = 0; attempt < 32 && votes[0] < 2 && votes[1] < 2; ++attempt) {
    all.clear();
    ray::search(*this, {point, direction}, Side::Both, false, &all);
    bool clean = true;
    for (const LeafHit& found : all) {
      if (found.t == 0) return true;
      clean &= !found.onEdge;
    }
    // A ray exactly through an edge may be crossing the surface or only touching it, so it has no vote.
    votes[all.size() % 2] += clean;
    direction = {-direction.y, direction.z + 0.1 * direction.x, -direction.x};
  }
  return votes[1] > votes[0];
}

}  // namespace raystroke
