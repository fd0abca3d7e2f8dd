// The tree is joined with itself: a node's children with each other, and two subtrees wherever their boxes
// meet.

#include <bit>

#include "math/simd.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/limits.hpp"

namespace raystroke {

namespace {

using simd::F32x4, simd::F64x2;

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
    // All sixteen pairs are tested in x and y with no branch, as few of them overlap.
    F64x2 low[4], high[4];
    for (int other = 0; other < 4; ++other) {
      const Box& box = set_.boxes()[std::max(others[other], 0)];
      low[other] = simd::load<F64x2>(&box.min);
      high[other] = simd::load<F64x2>(&box.max);
    }
    const auto usedOf = [](const std::int32_t* lanes) {
      return simd::bits(simd::load<simd::I32x4>(lanes) >= 0);
    };
    unsigned overlaps = 0;
    for (int one = 0; one < 4; ++one) {
      const Box& box = set_.boxes()[std::max(some[one], 0)];
      const auto min = simd::load<F64x2>(&box.min), max = simd::load<F64x2>(&box.max);
      const auto axes = [&](int other) { return simd::I32x4((min < high[other]) & (low[other] < max)); };
      const simd::I32x4 front = __builtin_shufflevector(axes(0), axes(1), 0, 2, 4, 6);
      const simd::I32x4 back = __builtin_shufflevector(axes(2), axes(3), 0, 2, 4, 6);
      const unsigned met = simd::bits(__builtin_shufflevector(front, back, 0, 2, 4, 6) &
                                      __builtin_shufflevector(front, back, 1, 3, 5, 7));
      overlaps |= (met & usedOf(others)) << 4 * one;
    }
    // Within one leaf, each pair counts once.
    overlaps &= first == second ? 0x08ce : (1U << 4 * std::popcount(usedOf(some))) - 1;
    for (; overlaps != 0; overlaps &= overlaps - 1) {
      const std::int32_t one = some[std::countr_zero(overlaps) / 4];
      const std::int32_t other = others[std::countr_zero(overlaps) % 4];
      const Box& a = set_.boxes()[one];
      const Box& b = set_.boxes()[other];
      if (set_.dimensions() == 3 && !(a.min.z < b.max.z && b.min.z < a.max.z)) continue;
      std::uint32_t* const pair = pairs.extend(2);
      pair[0] = std::min(one, other);
      pair[1] = std::max(one, other);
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
