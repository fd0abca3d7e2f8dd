#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "math/simd.hpp"
#include "ray/prefetch.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke::ray {

/// The parts of a tree that a volume has reached and not yet opened. Unlike a ray, a volume enters many
/// branches at once. Taking about the nearest of them all means that the first primitive tested is nearly
/// always the one that is hit, and taking them in waves lets the processor work on several together.
class Frontier {
 public:
  /// A node's index, or the complement of 8 * leaf + lane, where the lane may be `wholeLeaf`.
  using Part = std::int32_t;
  static constexpr int wholeLeaf = 4;

  struct Item {
    Part part;
    float distance;

    std::uint32_t leaf() const { return ~part >> 3; }
    int lane() const { return ~part & 3; }
  };
  static constexpr int maxWave = 64;
  struct List {
    Item items[maxWave + 1];
    int count;

    const Item* begin() const { return items; }
    const Item* end() const { return items + count; }
    void addIf(Item item, bool wanted) {
      items[count] = item;
      count += int(wanted);
    }
  };
  struct Wave {
    List nodes, leaves, primitives;
  };

  Frontier() { add(1, simd::I32x4{}, simd::F32x4{}, simd::F32x4{}); }

  /// Adds the children whose bits are set. Opening a node mostly yields parts about `slack` farther on, so
  /// what lies within that need not wait for it.
  void addChildren(const Bvh::Node& node, unsigned reached, simd::F32x4 distances, simd::F32x4 slack) {
    const auto children = simd::load<simd::I32x4>(node.children);
    add(reached, children < 0 ? children * 8 + (7 - wholeLeaf) : children, distances, distances + slack);
  }
  void addPrimitives(const Item& leaf, unsigned reached, simd::F32x4 distances) {
    add(reached, leaf.part + wholeLeaf - simd::I32x4{0, 1, 2, 3}, distances, distances);
  }

  /// False once nothing is left within `limit`.
  bool take(float limit, Wave& wave) {
    using namespace simd;
    while (count_ > 0) {
      // Once half full, go depth first, which bounds the rest.
      const int first = count_ > crowded ? count_ - 1 : std::max(count_ - maxWave, 0);
      store(dues_ + count_, splat(HUGE_VALF));
      store(distances_ + count_, splat(HUGE_VALF));
      F32x4 due = splat(limit);
      for (int at = first; at < count_; at += 4) due = min(due, load<F32x4>(dues_ + at));
      due = min(due, __builtin_shufflevector(due, due, 2, 3, 0, 1));
      due = min(due, __builtin_shufflevector(due, due, 1, 0, 3, 2));
      std::uint64_t chosen = 0;
      for (int at = first; at < count_; at += 4)
        chosen |= std::uint64_t(bits(load<F32x4>(distances_ + at) <= due)) << (at - first);
      if (chosen != 0) {
        remove(first, chosen, wave);
        return true;
      }
      count_ = first;
    }
    return false;
  }

 private:
  static constexpr int crowded = 256;
  static constexpr int capacity = crowded + 3 * maxWave + 3 * (Bvh::maxDepth + 2) + 4;

  /// No part is reached before its `distance`, and all that is reached after its `due` waits for it.
  void add(unsigned lanes, simd::I32x4 parts, simd::F32x4 distances, simd::F32x4 dues) {
    int count = count_;
    for (int lane = 0; lane < 4; ++lane) {
      parts_[count] = parts[lane];
      distances_[count] = distances[lane];
      dues_[count] = dues[lane];
      count += int(lanes >> lane & 1);
    }
    count_ = count;
  }

  [[gnu::always_inline]] void remove(int first, std::uint64_t chosen, Wave& wave) {
    wave.nodes.count = wave.leaves.count = wave.primitives.count = 0;
    int count = count_;
    do {
      const int bit = 63 - std::countl_zero(chosen);
      chosen ^= std::uint64_t(1) << bit;
      const int at = first + bit;
      const Item item{parts_[at], distances_[at]};
      const bool isNode = item.part >= 0;
      const bool isWhole = (~item.part & wholeLeaf) != 0;
      wave.nodes.addIf(item, isNode);
      wave.leaves.addIf(item, int(!isNode) & int(isWhole));
      wave.primitives.addIf(item, int(!isNode) & int(!isWhole));
      --count;
      parts_[at] = parts_[count];
      distances_[at] = distances_[count];
      dues_[at] = dues_[count];
    } while (chosen != 0);
    count_ = count;
  }

  Part parts_[capacity];
  float distances_[capacity], dues_[capacity];
  int count_ = 0;
};

/// Starts fetching all that a wave will read. `corners` may be empty.
inline void prefetch(const Frontier::Wave& wave, const Bvh& tree,
                     std::span<const Mesh::LeafCorners> corners) {
  for (const auto& item : wave.nodes) prefetch(tree.nodes()[item.part]);
  if (corners.empty()) return;
  for (const auto& item : wave.leaves) {
    prefetch(corners[item.leaf()]);
    prefetch(tree.leaves()[item.leaf()]);
  }
}

}  // namespace raystroke::ray
