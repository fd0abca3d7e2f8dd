#include <bit>

#include "ray/walk.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "sweep/primitives.hpp"
#include "sweep/probe.hpp"

namespace raystroke::collision {

void Primitives::visitTree(const Passage& passage, Visitor visitor) const {
  const auto* const mesh = world_.kind() == World::Kind::Mesh ? static_cast<const Mesh*>(&world_) : nullptr;
  const auto* const boxes = mesh != nullptr ? nullptr : static_cast<const BoxSet*>(&world_);
  const Bvh& tree = mesh != nullptr ? mesh->tree() : boxes->tree();
  Probe probe(tree.frame(), passage);
  if (probe.limit() < 0) return;

  Body body = alignedBody({}, false);
  ray::walk(tree, probe, [&](std::uint32_t leaf) __attribute__((always_inline)) {
    simd::F32x4 lanes{};
    Mesh::LeafCorners spare;
    unsigned reached = mesh != nullptr ? probe.reaches(mesh->corners(leaf, spare).at, lanes) : 0xf;
    float enter[4];
    simd::store(enter, lanes);
    for (; reached != 0; reached &= reached - 1) {
      const int lane = std::countr_zero(reached);
      if (enter[lane] > probe.limit()) continue;
      const std::int32_t index = tree.leaves()[leaf].primitives[lane];
      if (index < 0) break;
      if (mesh != nullptr) {
        const auto [a, b, c] = mesh->triangle(leaf, lane);
        body.setTriangle(a, b, c);
      } else {
        body = alignedBody(boxes->boxes()[index], passage.mover.planar);
      }
      const double limit = visitor(body, index);
      if (limit < 0) return false;
      probe.shorten(limit);
    }
    return true;
  });
}

}  // namespace raystroke::collision
