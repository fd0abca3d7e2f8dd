#pragma once

#include <bit>

#include "math/simd.hpp"
#include "raystroke/bvh.hpp"

namespace raystroke::ray {

/// The children that a traversal has yet to visit, nearest on top, kept without a branch.
class TraversalStack {
 public:
  struct Entry {
    Bvh::Child child;
    float distance;
  };

  /// The root is nobody's child, so a 0 at the bottom marks the end.
  void reset() {
    entries_[0] = {};
    top_ = entries_ + 1;
  }

  void push(simd::I32x4 children, simd::I32x4 met, simd::F32x4 distances) {
    using namespace simd;
    // Distances order as integers do. The lane in the low bits breaks ties, and a miss is below them all.
    const I32x4 key = (I32x4(distances) & 0x7ffffffc) | I32x4{0, 1, 2, 3} | ~met;
    const I32x4 minusRank = (__builtin_shufflevector(key, key, 1, 2, 3, 0) > key) +
                            (__builtin_shufflevector(key, key, 2, 3, 0, 1) > key) +
                            (__builtin_shufflevector(key, key, 3, 0, 1, 2) > key);
    const auto low = Mask64x2(__builtin_shufflevector(children, key, 0, 4, 1, 5));
    const auto high = Mask64x2(__builtin_shufflevector(children, key, 2, 6, 3, 7));
    Entry* const base = top_;
    store(base - minusRank[0], low[0]);
    store(base - minusRank[1], low[1]);
    store(base - minusRank[2], high[0]);
    store(base - minusRank[3], high[1]);
    top_ = base + std::popcount(bits(met));
  }

  Entry pop() { return *--top_; }

  void dropBeyond(float limit) {
    Entry* kept = entries_ + 1;
    for (const Entry* each = kept; each != top_; ++each) {
      const Entry entry = *each;
      *kept = entry;
      kept += entry.distance <= limit;
    }
    top_ = kept;
  }

 private:
  Entry* top_;
  Entry entries_[3 * Bvh::maxDepth + 5];
};

}  // namespace raystroke::ray
