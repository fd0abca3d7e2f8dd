#include "ray/any_world.hpp"
#include "ray/frontier.hpp"
#include "ray/prefetch.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "sweep/culler.hpp"
#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

void Primitives::visitTree(const SweptVolume& swept, Visitor visitor) const {
  const auto* const mesh = world_.kind() == World::Kind::Mesh ? static_cast<const Mesh*>(&world_) : nullptr;
  const auto* const scene =
      world_.kind() == World::Kind::Scene ? static_cast<const Scene*>(&world_) : nullptr;
  const auto* const boxes =
      mesh != nullptr || scene != nullptr ? nullptr : static_cast<const BoxSet*>(&world_);
  const Bvh& tree = mesh != nullptr ? mesh->tree() : scene != nullptr ? scene->tree() : boxes->tree();
  const auto stored = mesh != nullptr ? mesh->storedCorners() : std::span<const Mesh::LeafCorners>();
  Culler culler(tree.frame(), swept);
  Body body = alignedBody({}, false);
  double limit = swept.horizon;
  const auto visitPlace = [&](std::uint32_t place) {
    if (limit < 0 || !ray::admits(filter_, scene->objects()[place])) return;
    limit = visitObject(scene->objects()[place], swept, limit, visitor);
    // The culler may have ruled out the whole tree already.
    if (culler.limit() >= 0) culler.shorten(limit);
  };
  // A terrain is solid below its box in the tree.
  for (std::size_t each = 0; scene != nullptr && each < scene->terrains().size(); ++each)
    visitPlace(scene->terrains()[each]);

  const auto visitPrimitive = [&](std::uint32_t leaf, int lane) {
    const std::int32_t index = tree.leaves()[leaf].primitives[lane];
    if (index < 0) return;
    if (scene != nullptr) {
      if (scene->objects()[index].world->kind() != World::Kind::Terrain) visitPlace(index);
      return;
    }
    if (filter_.ignores(index)) return;
    if (mesh != nullptr) {
      const auto [a, b, c] = mesh->triangle(leaf, lane);
      body.setTriangle(a, b, c);
    } else {
      body.setAligned(boxes->boxes()[index], swept.mover.planar);
    }
    culler.shorten(visitor(body, index));
  };

  ray::Frontier frontier;
  for (ray::Frontier::Wave wave; frontier.take(culler.limit(), wave);) {
    ray::prefetch(wave, tree, stored);
    for (const auto& item : wave.nodes) {
      const Bvh::Node& node = tree.nodes()[item.part];
      simd::F32x4 enter = simd::splat(item.distance);
      simd::F32x4 size;
      const unsigned reached = culler.reaches(node, enter, size);
      frontier.addChildren(node, reached, enter, size * 0.4F);
    }
    for (const auto& item : wave.leaves) {
      simd::F32x4 enter = simd::splat(item.distance);
      Mesh::LeafCorners spare;
      const unsigned reached =
          mesh != nullptr ? culler.reaches(mesh->corners(item.leaf(), spare).at, enter) : 0xf;
      frontier.addPrimitives(item, reached, enter);
    }
    for (const auto& item : wave.primitives) {
      if (item.distance <= culler.limit()) visitPrimitive(item.leaf(), item.lane());
    }
  }
}

}  // namespace raystroke::detail::sweep
