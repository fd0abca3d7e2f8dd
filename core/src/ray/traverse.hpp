#pragma once

#include <bit>
#include <cstdint>

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "raystroke/bvh.hpp"

namespace raystroke::ray {

/// Calls visit(leaf) for the leaves that the query reaches, nearer boxes first, until it returns false.
/// A query has two members, both in a measure of distance that is its own:
///   unsigned reaches(const Bvh::Node&, simd::F32x4& distances)   a bit for each child within the limit
///   float limit()                                                which `visit` may lower
template <class Query, class Visit>
void traverse(const Bvh& tree, const Query& query, Visit visit) {
  struct Entry {
    Bvh::Child child;
    float distance;
  };
  Entry stack[3 * Bvh::maxDepth + 1];
  Entry* top = stack;
  const Bvh::Node* const nodes = tree.nodes().data();

  for (Bvh::Child current = 0;;) {
    if (current >= 0) {
      const Bvh::Node& node = nodes[current];
      simd::F32x4 lanes;
      unsigned reached = query.reaches(node, lanes);
      RAYSTROKE_OBSERVE("bvh.visit", current, reached);
      if (reached != 0) {
        int lane = std::countr_zero(reached);
        current = node.children[lane];
        reached &= reached - 1;
        if (reached == 0) continue;

        // Go on with the nearest child; push the others, the farthest deepest.
        float distances[4];
        simd::store(distances, lanes);
        float nearest = distances[lane];
        Entry* const base = top;
        do {
          lane = std::countr_zero(reached);
          Entry other{node.children[lane], distances[lane]};
          Entry* slot = top++;
          if (other.distance < nearest) {
            *slot = {current, nearest};
            current = other.child;
            nearest = other.distance;
          } else {
            while (slot != base && slot[-1].distance < other.distance) {
              *slot = slot[-1];
              --slot;
            }
            *slot = other;
          }
          reached &= reached - 1;
        } while (reached != 0);
        continue;
      }
    } else {
      RAYSTROKE_OBSERVE("bvh.leaf", ~current);
      if (!visit(std::uint32_t(~current))) return;
    }

    // A hit found meanwhile may have put stacked boxes out of reach.
    do {
      if (top == stack) return;
      --top;
    } while (top->distance > query.limit());
    current = top->child;
  }
}

}  // namespace raystroke::ray
