// The tree is joined with itself: a node's children with each other, and two subtrees wherever their boxes
// meet.

#include <bit>

#include "math/simd.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/limits.hpp"

namespace raystroke {

namespace {

using simd::F32x4;

class PairFinder {
 public:
  explicit PairFinder(const BoxSet& set) : set_(set), nodes_(set.tree().nodes().data()) {}

  Array<std::uint32_t> pairs;

  bool isFull() const { return pairs.size() > 2 * limits::outputVertices; }

  void joinWithin(Bvh::Child child) {
    if (child < 0) return joinLeaves(child, child);
    const Bvh::Node& node = nodes_[child];
    for (int lane = 0; lane < 4; ++lane) {
      if (node.children[lane] == 0) continue;
      joinWithin(node.children[lane]);
      joinEach({&node, lane}, node, meeting({&node, lane}, node) & ~1U << lane);
    }
  }

 private:
  /// A child, with its box, which its parent holds.
  struct Slot {
    const Bvh::Node* parent;
    int lane;

    Bvh::Child child() const { return parent->children[lane]; }
  };

  /// A bit for each child of `node` whose box meets the slot's.
  static unsigned meeting(Slot slot, const Bvh::Node& node) {
    unsigned meets = 0xf;
    for (int axis = 0; axis < 3; ++axis) {
      const auto& own = slot.parent->bounds[axis];
      meets &= simd::bits((simd::load<F32x4>(node.bounds[axis][0]) <= own[1][slot.lane]) &
                          (simd::load<F32x4>(node.bounds[axis][1]) >= own[0][slot.lane]));
    }
    return meets;
  }

  void joinEach(Slot slot, const Bvh::Node& node, unsigned lanes) {
    for (; lanes != 0 && !isFull(); lanes &= lanes - 1) join({&node, std::countr_zero(lanes)}, slot);
  }

  /// Opens `second` if it can, and the two then change places, so that both subtrees are descended in turn.
  void join(Slot first, Slot second) {
    if (second.child() < 0) std::swap(first, second);
    if (second.child() < 0) return joinLeaves(first.child(), second.child());
    const Bvh::Node& node = nodes_[second.child()];
    joinEach(first, node, meeting(first, node));
  }

  void joinLeaves(Bvh::Child first, Bvh::Child second) {
    const auto& some = set_.tree().leaves()[~first].primitives;
    const auto& others = set_.tree().leaves()[~second].primitives;
    const bool isFlat = set_.dimensions() == 2;
    for (int one = 0; one < 4 && some[one] >= 0; ++one) {
      const Box& a = set_.boxes()[some[one]];
      for (int other = first == second ? one + 1 : 0; other < 4 && others[other] >= 0; ++other) {
        const Box& b = set_.boxes()[others[other]];
        const int inPlane =
            int(a.min.x < b.max.x) & int(b.min.x < a.max.x) & int(a.min.y < b.max.y) & int(b.min.y < a.max.y);
        if (inPlane == 0 || !(isFlat || (a.min.z < b.max.z && b.min.z < a.max.z))) continue;
        std::uint32_t* const pair = pairs.extend(2);
        pair[0] = std::min(some[one], others[other]);
        pair[1] = std::max(some[one], others[other]);
      }
    }
  }

  const BoxSet& set_;
  const Bvh::Node* nodes_;
};

}  // namespace

Result<Array<std::uint32_t>> BoxSet::pairs() const {
  PairFinder finder(*this);
  finder.joinWithin(0);
  if (finder.isFull()) return limitExceeded("the result", "would have more than 100 million pairs");
  return std::move(finder.pairs);
}

}  // namespace raystroke
