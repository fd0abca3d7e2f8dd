#include "ray/any_world.hpp"

#include "math/vec3.hpp"
#include "ray/mesh_search.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/terrain.hpp"

namespace raystroke::ray {

namespace {

WorldHit hitOf(const MeshHit& hit) { return {hit.t, hit.point, hit.normal, std::int32_t(hit.triangle)}; }

WorldHit hitOf(const BoxSetHit& hit, const Ray& ray) {
  return {hit.tEnter, ray.origin + ray.direction * hit.tEnter, hit.normal, std::int32_t(hit.index)};
}

}  // namespace

std::optional<WorldHit> firstHit(const World& world, const Ray& ray, Side side, const Filter& filter,
                                 bool any) {
  if (world.kind() == World::Kind::Scene)
    return firstSceneHit(static_cast<const Scene&>(world), ray, side, filter, any);
  if (world.kind() == World::Kind::BoxSet) {
    const auto found = static_cast<const BoxSet&>(world).raycast(ray, filter);
    return found.hit() ? std::optional(hitOf(found.value(), ray)) : std::nullopt;
  }
  if (world.kind() == World::Kind::Terrain) {
    const auto found = static_cast<const Terrain&>(world).raycast(ray, side, filter);
    return found.hit() ? std::optional(hitOf(found.value())) : std::nullopt;
  }
  const auto& mesh = static_cast<const Mesh&>(world);
  const LeafHit found = search(mesh, ray, side, any, nullptr, filter);
  if (found.triangle < 0) return std::nullopt;
  return hitOf({describe(found, mesh.triangle(found.leaf, found.lane)), std::uint32_t(found.triangle)});
}

void addAllHits(const World& world, const Ray& ray, Side side, Array<WorldHit>& hits) {
  if (world.kind() == World::Kind::Mesh) {
    const auto found = static_cast<const Mesh&>(world).raycastAll(ray, side);
    for (std::size_t each = 0; found.ok() && each < found->size(); ++each)
      hits.push_back(hitOf((*found)[each]));
  } else if (world.kind() == World::Kind::BoxSet) {
    const auto found = static_cast<const BoxSet&>(world).raycastAll(ray);
    for (std::size_t each = 0; found.ok() && each < found->size(); ++each)
      hits.push_back(hitOf((*found)[each], ray));
  } else {
    // Each search starts just past the last hit, by enough that a shared edge counts once.
    const Vec2 spacing = static_cast<const Terrain&>(world).grid().spacing;
    const double stride =
        0x1p-24 * math::min(std::abs(spacing.x), std::abs(spacing.y)) / length(ray.direction);
    for (Ray rest = ray; rest.near <= rest.far;) {
      const std::optional<WorldHit> hit = firstHit(world, rest, side, {});
      if (!hit) return;
      if (rest.near == ray.near || hit->index != hits.back().index) hits.push_back(*hit);
      // A ray that lies in a triangle touches it all the way across, so the steps must grow.
      const bool repeats = hit->t == rest.near && rest.near != ray.near;
      rest.near = hit->t + math::max(repeats ? 0x1p20 * stride : stride, 0x1p-40 * std::abs(hit->t));
    }
  }
}

Box boundsOf(const World& world) {
  switch (world.kind()) {
    case World::Kind::Mesh:
      return static_cast<const Mesh&>(world).bounds();
    case World::Kind::BoxSet:
      return static_cast<const BoxSet&>(world).bounds();
    case World::Kind::Scene:
      return static_cast<const Scene&>(world).bounds();
    case World::Kind::Terrain:
      break;
  }
  const Box bounds = static_cast<const Terrain&>(world).bounds();
  return bounds.min.z <= bounds.max.z ? bounds : Box{};
}

double roundingWithin(const Box& bounds) {
  return 0x1p-23 * math::maxComponent(math::max(bounds.max, -bounds.min));
}

double roundingOf(const World& world) {
  const Box bounds = boundsOf(world);
  switch (world.kind()) {
    case World::Kind::Mesh:
      return static_cast<const Mesh&>(world).singlePrecision() ? roundingWithin(bounds) : 0;
    case World::Kind::BoxSet:
      return static_cast<const BoxSet&>(world).singlePrecision() ? roundingWithin(bounds) : 0;
    case World::Kind::Scene:
      return static_cast<const Scene&>(world).rounding();
    case World::Kind::Terrain:
      break;
  }
  return roundingWithin({{0, 0, bounds.min.z}, {0, 0, bounds.max.z}});
}

}  // namespace raystroke::ray
