#include "sweep/primitives.hpp"

#include "ray/any_world.hpp"
#include "ray/traversal_ray.hpp"
#include "ray/traverse.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/terrain.hpp"
#include "terrain/cell_walk.hpp"

namespace raystroke::detail::sweep {

namespace {

double justPast(double distance, double slack) {
  return distance + max(slack, 0x1p-40 * distance + 0x1p-1000);
}

/// True where the point is over the triangle's bounds and below its top.
bool mayContain(const Body& triangle, const Vec3& point, double margin) {
  const Vec3 low = min(min(triangle.corners[1], triangle.corners[2]), Vec3{});
  const Vec3 high = max(max(triangle.corners[1], triangle.corners[2]), Vec3{});
  const Vec3 at = point - triangle.center;
  return maxComponent(at - high) <= margin && max(low.x - at.x, low.y - at.y) <= margin;
}

/// Grows a triangle by `share` about its centroid.
void widen(Body& triangle, double share) {
  triangle.center = triangle.center - (triangle.corners[1] + triangle.corners[2]) * (share / 3);
  for (Vec3& corner : triangle.corners) corner = corner * (1 + share);
}

}  // namespace

Primitives::Primitives(const World& world, const Filter& filter) : world_(world), filter_(filter) {
  extent = {ray::boundsOf(world), ray::roundingOf(world), 0, world.kind() == World::Kind::BoxSet};
}

void Primitives::prepareStep(const Body& start, const Vec3& displacement, const Vec3& detour,
                             Nearby& nearby) {
  // The bodies that stand for a terrain depend on the search.
  const bool isScene = world_.kind() == World::Kind::Scene;
  if (solidBelow() || (isScene && !static_cast<const Scene&>(world_).terrains().empty())) return;
  const double stride = length(displacement);
  if (stride > start.thickness) return;
  const double touch = toleranceOf(start, extent).touch;
  const double reach = 1.125 * stride + 32 * touch;
  nearby.gather(*this, start, Vec3{reach, reach, reach} + math::magnitudes(detour), touch);
  nearby_ = &nearby;
}

void Primitives::visit(const SweptVolume& swept, Visitor visitor) const {
  if (nearby_ != nullptr && nearby_->visit(swept, visitor)) return;
  if (solidBelow()) {
    visitGround(swept, visitor);
  } else {
    visitTree(swept, visitor);
  }
}

Primitives::Passage Primitives::passage(Ray ray, double slack) const {
  if (world_.kind() == World::Kind::Scene) return passageThroughScene(ray, slack);
  if (world_.kind() == World::Kind::BoxSet) {
    for (double buried = 0;;) {
      const auto found = static_cast<const BoxSet&>(world_).raycast(ray, filter_);
      if (!found.hit()) return {buried, infinity};
      if (!found.value().inside) return {buried, found.value().tEnter};
      buried = found.value().tExit;
      ray.near = justPast(buried, slack);
    }
  }
  const auto distanceTo = [&](Side side) {
    return ray::firstHit(world_, ray, side, filter_).value_or(ray::miss).t;
  };
  if (!solidBelow()) return {0, distanceTo(Side::Both)};
  const Vec3 start = ray.origin + ray.direction * ray.near;
  const bool underground = static_cast<const Terrain&>(world_).heightAt({start.x, start.y}) > start.z;
  // Downward there is no end to the ground, and so no way through.
  if (underground && distanceTo(Side::Back) == infinity) return {infinity, 0};
  return {underground ? distanceTo(Side::Back) : 0, distanceTo(Side::Front)};
}

Primitives::Passage Primitives::passageThroughScene(Ray ray, double slack) const {
  const auto& scene = static_cast<const Scene&>(world_);
  Passage all{0, infinity};
  for (;;) {
    // Solids of different objects may follow on from each other, so it goes round again from where the last
    // ended.
    Passage round{all.buried, infinity};
    const auto pass = [&](const Scene::Object& object) {
      const InverseAffine inverse(object.placement);
      const Passage one =
          Primitives(*object.world)
              .passage({inverse.ofPoint(ray.origin), inverse.ofVector(ray.direction), ray.near}, slack);
      round.buried = max(round.buried, one.buried);
      double& blocked = object.world->kind() == World::Kind::Mesh ? all.blocked : round.blocked;
      blocked = min(blocked, one.blocked);
    };
    ray::traverse(scene.tree(), ray::TraversalRay(scene.tree(), ray), [&](std::uint32_t leaf) {
      for (const std::int32_t place : scene.tree().leaves()[leaf].primitives) {
        if (place >= 0 && ray::admits(filter_, scene.objects()[place])) pass(scene.objects()[place]);
      }
      return true;
    });
    for (const std::uint32_t place : scene.terrains()) {
      if (ray::admits(filter_, scene.objects()[place])) pass(scene.objects()[place]);
    }
    if (round.buried == all.buried || round.buried == infinity)
      return {round.buried, min(all.blocked, round.blocked)};
    all.buried = round.buried;
    ray.near = justPast(all.buried, slack);
  }
}

// Each triangle stands on a solid column. A shape in motion can meet a column's side only at the rim, and can
// start inside one without cutting the surface only if its centre does; elsewhere the bare triangle is
// faster.
void Primitives::visitGround(const SweptVolume& swept, Visitor visitor) const {
  const auto& terrain = static_cast<const Terrain&>(world_);
  const Body& mover = swept.mover;
  const Vec3 margin{swept.margin, swept.margin, swept.margin};
  Box reach{mover.bounds.min - margin, mover.bounds.max + margin};
  reach.max.z = infinity;

  // A buried shape with no thickness could lie between two columns and be inside neither.
  const bool inSeam =
      mover.thickness <= 4 * swept.margin &&
      terrain.heightAt({mover.center.x, mover.center.y}) - mover.center.z > 1024 * swept.margin;
  const Vec2 spacing = terrain.grid().spacing;
  Body body = alignedBody({}, false);
  for (terrain::CellWalk walk = terrain::CellWalk::ofSweep(terrain, reach, swept.velocity * swept.horizon);
       walk.next();) {
    for (const std::uint32_t index : {walk.firstTriangle(), walk.firstTriangle() + 1}) {
      const auto [a, b, c] = terrain.triangle(index);
      if (std::isnan(a.z + b.z + c.z) || filter_.ignores(index)) continue;
      body.setTriangle(a, b, c);
      if (swept.horizon == 0 || terrain.onRim(index) || mayContain(body, mover.center, swept.margin)) {
        body.core = Body::Core::Column;
      }
      if (inSeam) widen(body, 16 * swept.margin / min(std::abs(spacing.x), std::abs(spacing.y)));
      const double limit = visitor(body, std::int32_t(index));
      if (limit < 0) return;
      if (swept.horizon > 0) walk.shorten(limit / swept.horizon);
    }
  }
}

}  // namespace raystroke::detail::sweep
