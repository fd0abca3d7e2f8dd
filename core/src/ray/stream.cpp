// Unrelated rays go through the tree together, each taking one step in turn. One ray alone spends most of its
// time waiting for the next node to arrive from memory, and recovering from mispredicted branches. Here a
// step has no branch and does not depend on the step before it, so the processor overlaps many.

#include <utility>

#include "math/observe.hpp"
#include "ray/touch.hpp"
#include "ray/traveller.hpp"

namespace raystroke::ray {

namespace {

/// Travellers that are due for the same kind of step.
class Queue {
 public:
  explicit Queue(Traveller** storage) : items_(storage), end_(storage) {}

  bool empty() const { return end_ == items_; }
  void addIf(Traveller* traveller, bool wanted) {
    *end_ = traveller;
    end_ += wanted;
  }
  /// Empties the queue. While going through the result, each traveller may be added again.
  std::span<Traveller*> take() { return {items_, std::exchange(end_, items_)}; }

 private:
  Traveller** items_;
  Traveller** end_;
};

}  // namespace

void travelAsStream(const Quest& quest, std::span<Traveller*> travellers) {
  const Mesh& mesh = quest.mesh;
  const Bvh::Node* const nodes = mesh.tree().nodes().data();
  Traveller* storage[3][longestStream + 1];
  Queue atNode(storage[0]), atLeaf(storage[1]), atTriangle(storage[2]);
  const auto moveOn = [&](Traveller* traveller) {
    const Bvh::Child next = traveller->current = traveller->waiting.pop().child;
    atNode.addIf(traveller, next > 0);
    atLeaf.addIf(traveller, next < 0);
  };

  for (Traveller* traveller : travellers) {
    traveller->current = 0;
    traveller->waiting.reset();
    atNode.addIf(traveller, true);
  }
  while (!atNode.empty() || !atLeaf.empty()) {
    const auto nodeTurn = atNode.take();
    for (Traveller* traveller : nodeTurn) touch(nodes[traveller->current]);
    for (Traveller* traveller : nodeTurn) {
      const Bvh::Node& node = nodes[traveller->current];
      simd::F32x4 enter;
      const simd::I32x4 met = traveller->probe.meets(node.bounds, enter);
      RAYSTROKE_OBSERVE("bvh.visit", traveller->current, simd::bits(met));
      traveller->waiting.push(simd::load<simd::I32x4>(node.children), met, enter);
    }
    for (Traveller* traveller : nodeTurn) moveOn(traveller);

    const auto leafTurn = atLeaf.take();
    if (const auto stored = mesh.storedCorners(); !stored.empty()) {
      for (Traveller* traveller : leafTurn) touch(stored[~traveller->current]);
    }
    for (Traveller* traveller : leafTurn) {
      RAYSTROKE_OBSERVE("bvh.leaf", ~traveller->current);
      Mesh::LeafCorners spare;
      traveller->kept = traveller->sieve.keeps(mesh.corners(~traveller->current, spare));
      atTriangle.addIf(traveller, traveller->kept != 0);
    }

    const auto triangleTurn = atTriangle.take();
    for (Traveller* traveller : triangleTurn) touch(mesh.tree().leaves()[~traveller->current]);
    for (Traveller* traveller : triangleTurn) {
      if (quest.test(*traveller, ~traveller->current, traveller->kept))
        traveller->waiting.dropBeyond(traveller->probe.limit());
    }
    for (Traveller* traveller : leafTurn) moveOn(traveller);
  }
}

}  // namespace raystroke::ray
