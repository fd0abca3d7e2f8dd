#include "sweep/primitives.hpp"

#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "raystroke/terrain.hpp"
#include "terrain/cell_walk.hpp"

namespace raystroke::detail::sweep {

namespace {

/// Bounds how far rounding to float32 moves a point.
double roundingWithin(const Box& bounds) { return 0x1p-23 * maxComponent(max(bounds.max, -bounds.min)); }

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

Primitives::Primitives(const World& world) : world_(world) {
  if (world.kind() == World::Kind::Mesh) {
    const auto& mesh = static_cast<const Mesh&>(world);
    extent = {mesh.bounds(), mesh.singlePrecision() ? roundingWithin(mesh.bounds()) : 0};
  } else if (world.kind() == World::Kind::BoxSet) {
    const auto& set = static_cast<const BoxSet&>(world);
    extent = {set.bounds(), set.singlePrecision() ? roundingWithin(set.bounds()) : 0, 0, true};
  } else if (const Box bounds = static_cast<const Terrain&>(world).bounds(); bounds.min.z <= bounds.max.z) {
    extent = {bounds, roundingWithin({{0, 0, bounds.min.z}, {0, 0, bounds.max.z}})};
  }
}

void Primitives::visit(const SweptVolume& swept, Visitor visitor) const {
  if (solidBelow()) {
    visitGround(swept, visitor);
  } else {
    visitTree(swept, visitor);
  }
}

Primitives::Passage Primitives::passage(const Vec3& from, const Vec3& direction, double slack) const {
  Ray ray{from, direction, slack};
  if (world_.kind() == World::Kind::BoxSet) {
    for (double buried = 0;;) {
      const auto found = static_cast<const BoxSet&>(world_).raycast(ray);
      if (!found.hit()) return {buried, infinity};
      if (!found.value().inside) return {buried, found.value().tEnter};
      buried = found.value().tExit;
      ray.near = buried + max(slack, 0x1p-40 * buried + 0x1p-1000);
    }
  }
  const auto distanceTo = [&](Side side) {
    const auto found = static_cast<const Surface&>(world_).raycast(ray, side);
    return found ? found.value().t : infinity;
  };
  if (!solidBelow()) return {0, distanceTo(Side::Both)};
  const bool underground = static_cast<const Terrain&>(world_).heightAt({from.x, from.y}) > from.z + slack;
  return {underground ? distanceTo(Side::Back) : 0, distanceTo(Side::Front)};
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
      if (std::isnan(a.z + b.z + c.z)) continue;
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
