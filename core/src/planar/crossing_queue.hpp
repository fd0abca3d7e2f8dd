#pragma once

#include <cstdint>

#include "raystroke/array.hpp"

namespace raystroke::planar {

/// Two neighbours on the sweep line that cross further up.
struct Crossing {
  /// The lowest row that they may cross on.
  double due;

  /// Where the left one sat, and which edges they were. If that has changed, the entry is stale.
  std::uint32_t slot, leftId, rightId;
  /// They cross below `due` plus this.
  float margin;
};

/// A binary heap with the first crossing that is due on top.
class CrossingQueue {
 public:
  void clear() { heap_.clear(); }
  bool hasDue(double row) const { return !heap_.empty() && heap_.front().due <= row; }

  void push(const Crossing& crossing) {
    heap_.extend(1);
    rise(heap_.size() - 1, crossing);
  }

  Crossing pop() {
    const Crossing first = heap_.front();
    const Crossing last = heap_.back();
    heap_.pop_back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
      // One past the end still holds `last`, so the comparison may read it.
      child += int(heap_[child + 1].due < heap_[child].due) & int(child + 1 < heap_.size());
      heap_[hole] = heap_[child];
      hole = child;
    }
    rise(hole, last);
    return first;
  }

 private:
  void rise(std::size_t hole, const Crossing& crossing) {
    for (; hole > 0 && crossing.due < heap_[(hole - 1) / 2].due; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = crossing;
  }

  Array<Crossing> heap_;
};

}  // namespace raystroke::planar
