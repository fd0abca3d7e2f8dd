// Unrelated rays go through the tree together, each taking one step in turn. One ray alone spends most of its
// time waiting for the next node to arrive from memory, and recovering from mispredicted branches. Here a
// step has no branch and does not depend on the step before it, so the processor overlaps many.

#include "math/observe.hpp"
#include "ray/batch.hpp"
#include "ray/prefetch.hpp"
#include "ray/turn_queue.hpp"

namespace raystroke::ray {

void traceStream(const BatchQuery& query, std::span<RayState*> states) {
  const Mesh& mesh = query.mesh;
  const Bvh::Node* const nodes = mesh.tree().nodes().data();
  RayState* storage[3][maxStreamSize + 1];
  TurnQueue<RayState> atNode(storage[0]), atLeaf(storage[1]), atTriangle(storage[2]);
  const auto advance = [&](RayState* state) {
    const Bvh::Child next = state->stack.pop().child;
    state->current = next;
    atNode.addIf(state, next > 0);
    atLeaf.addIf(state, next < 0);
  };

  for (RayState* state : states) {
    state->current = 0;
    state->stack.reset();
    atNode.addIf(state, true);
  }
  while (!atNode.empty() || !atLeaf.empty()) {
    const auto nodeTurn = atNode.take();
    for (RayState* state : nodeTurn) prefetch(nodes[state->current]);
    for (RayState* state : nodeTurn) {
      const Bvh::Node& node = nodes[state->current];
      simd::F32x4 enter;
      const simd::I32x4 met = state->traversal.meets(node.bounds, enter);
      RAYSTROKE_OBSERVE("bvh.visit", state->current, simd::bits(met));
      state->stack.push(simd::load<simd::I32x4>(node.children), met, enter);
    }
    for (RayState* state : nodeTurn) advance(state);

    const auto leafTurn = atLeaf.take();
    if (const auto stored = mesh.storedCorners(); !stored.empty()) {
      for (RayState* state : leafTurn) prefetch(stored[~state->current]);
    }
    for (RayState* state : leafTurn) {
      RAYSTROKE_OBSERVE("bvh.leaf", ~state->current);
      Mesh::LeafCorners scratch;
      state->candidates = state->culler.candidates(mesh.corners(~state->current, scratch));
      atTriangle.addIf(state, state->candidates != 0);
    }

    const auto triangleTurn = atTriangle.take();
    for (RayState* state : triangleTurn) prefetch(mesh.tree().leaves()[~state->current]);
    for (RayState* state : triangleTurn) {
      if (query.test(*state, ~state->current, state->candidates))
        state->stack.dropBeyond(state->traversal.limit());
    }
    for (RayState* state : leafTurn) advance(state);
  }
}

}  // namespace raystroke::ray
