#pragma once

#include <cstdint>

#include "raystroke/array.hpp"

namespace raystroke::planar {

/// Two neighbours on the sweep line that cross further up.
struct Intersection {
  /// A lower bound on the y of their intersection.
  double minRow;

  /// Where the left one sat, and which edges they were. If that has changed, the entry is stale.
  std::uint32_t slot, leftId, rightId;
  /// They cross below `minRow` plus this.
  float margin;
};

/// A binary heap with the lowest intersection on top.
class IntersectionQueue {
 public:
  void clear() { heap_.clear(); }
  bool hasRowAtOrBelow(double row) const { return !heap_.empty() && heap_.front().minRow <= row; }

  void push(const Intersection& intersection) {
    heap_.extend(1);
    siftUp(heap_.size() - 1, intersection);
  }

  Intersection pop() {
    const Intersection first = heap_.front();
    const Intersection last = heap_.back();
    heap_.pop_back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
      // One past the end still holds `last`, so the comparison may read it.
      const bool rightIsLower = heap_[child + 1].minRow < heap_[child].minRow;
      const bool hasRight = child + 1 < heap_.size();
      child += int(rightIsLower) & int(hasRight);
      heap_[hole] = heap_[child];
      hole = child;
    }
    siftUp(hole, last);
    return first;
  }

 private:
  void siftUp(std::size_t hole, const Intersection& intersection) {
    for (; hole > 0 && intersection.minRow < heap_[(hole - 1) / 2].minRow; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = intersection;
  }

  Array<Intersection> heap_;
};

}  // namespace raystroke::planar
