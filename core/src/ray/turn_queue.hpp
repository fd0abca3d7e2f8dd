#pragma once

#include <span>
#include <utility>

namespace raystroke::ray {

/// Rays that are due for the same kind of step.
template <class State>
class TurnQueue {
 public:
  explicit TurnQueue(State** storage) : items_(storage), end_(storage) {}

  bool empty() const { return end_ == items_; }
  void addIf(State* state, bool wanted) {
    *end_ = state;
    end_ += wanted;
  }
  /// Empties the queue. While going through the result, each ray may be added again.
  std::span<State*> take() { return {items_, std::exchange(end_, items_)}; }

 private:
  State** items_;
  State** end_;
};

}  // namespace raystroke::ray
