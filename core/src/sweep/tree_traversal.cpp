#include <bit>

#include "ray/any_world.hpp"
#include "ray/prefetch.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "sweep/culler.hpp"
#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

namespace {

/// A priority queue of nodes, leaves and primitives, for best-first traversal. Unlike a ray, a shape enters
/// many branches at once. Taking the nearest of them all means that the first triangle tested is nearly
/// always the one that is hit.
class Queue {
 public:
  struct Item {
    Bvh::Child child;
    /// For a leaf, one of its primitives or `whole`.
    int lane;
    float distance;
  };
  static constexpr int whole = -1;

  Queue() { items_[0] = {0, whole, 0}; }

  void push(Item item) {
    // Once half full, go depth first, which bounds the rest.
    Item* const floor = top_ - items_ < sorted ? items_ : top_;
    Item* slot = top_++;
    for (; slot != floor && slot[-1].distance < item.distance; --slot) *slot = slot[-1];
    *slot = item;
  }

  bool pop(float limit, Item& item) {
    while (top_ != items_) {
      item = *--top_;
      if (item.distance <= limit) return true;
    }
    return false;
  }

 private:
  static constexpr int sorted = 256;

  Item items_[sorted + 3 * (Bvh::maxDepth + 2) + 1];
  Item* top_ = items_ + 1;
};

}  // namespace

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

  Queue queue;
  for (Queue::Item item; queue.pop(culler.limit(), item);) {
    const std::uint32_t leaf = ~item.child;
    if (item.lane != Queue::whole) {
      const std::int32_t index = tree.leaves()[leaf].primitives[item.lane];
      if (index < 0) continue;
      if (scene != nullptr) {
        if (scene->objects()[index].world->kind() != World::Kind::Terrain) visitPlace(index);
        continue;
      }
      if (filter_.ignores(index)) continue;
      if (mesh != nullptr) {
        const auto [a, b, c] = mesh->triangle(leaf, item.lane);
        body.setTriangle(a, b, c);
      } else {
        body = alignedBody(boxes->boxes()[index], swept.mover.planar);
      }
      culler.shorten(visitor(body, index));
      continue;
    }

    simd::F32x4 lanes = simd::splat(item.distance);
    Mesh::LeafCorners spare;
    const Bvh::Node* const node = item.child >= 0 ? &tree.nodes()[item.child] : nullptr;
    unsigned reached = node != nullptr   ? culler.reaches(*node, lanes)
                       : mesh != nullptr ? culler.reaches(mesh->corners(leaf, spare).at, lanes)
                                         : 0xf;
    float distances[4];
    simd::store(distances, lanes);
    for (; reached != 0; reached &= reached - 1) {
      const int lane = std::countr_zero(reached);
      if (node == nullptr) {
        queue.push({item.child, lane, distances[lane]});
        continue;
      }
      const Bvh::Child child = node->children[lane];
      if (child >= 0) {
        ray::prefetch(tree.nodes()[child]);
      } else if (!stored.empty()) {
        ray::prefetch(stored[~child]);
      }
      queue.push({child, Queue::whole, distances[lane]});
    }
  }
}

}  // namespace raystroke::detail::sweep
