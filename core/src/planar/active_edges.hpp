#pragma once

#include <bit>
#include <cstdint>

#include "planar/graph.hpp"
#include "planar/predicates.hpp"
#include "planar/windings.hpp"

namespace raystroke::planar {

/// An edge that the sweep line meets.
struct ActiveEdge : Segment {
  /// Which of the sweep's pending edges this is, and the vertex that it ends at.
  std::uint32_t id, endVertex;
  /// The output edge that runs along it, or `none`.
  std::uint32_t outputEdge;
  /// What crossing it from left to right adds to the winding.
  Winding windingDelta;
};

/// The edges on the sweep line from left to right, in a skip list (Pugh, 1990). Each sits in a slot.
class ActiveEdges {
 public:
  static constexpr std::uint32_t levels = 8;
  /// The slots of two vertical edges beyond the grid, so that every real edge has neighbours.
  static constexpr std::uint32_t leftSentinel = 0, rightSentinel = 1;

  struct Slot {
    ActiveEdge edge;
    /// Of the face on the edge's right.
    Winding winding;
    std::uint32_t label;
    std::uint32_t height;
    struct {
      std::uint32_t left, right;
    } links[levels];

    std::uint32_t left() const { return links[0].left; }
    std::uint32_t right() const { return links[0].right; }
  };

  Slot& operator[](std::uint32_t slot) { return slots_[slot]; }

  void reset() {
    slots_.clear();
    for (const double x : {-0x1p47, 0x1p47}) {
      const Segment vertical{{x, 0}, {0, 1}};
      Slot sentinel{.edge = {vertical, none, none, none, 0}, .height = levels};
      for (auto& link : sentinel.links) link = {leftSentinel, rightSentinel};
      slots_.push_back(sentinel);
    }
    free_ = none;
    maxHeight_ = 1;
  }

  /// The last edge that has `point` strictly on its right.
  std::uint32_t leftOf(Vec2 point) const {
    std::uint32_t slot = leftSentinel;
    for (std::uint32_t level = maxHeight_; level-- > 0;) {
      std::uint32_t next = slots_[slot].links[level].right;
      while (slots_[next].edge.side(point) < 0) {
        slot = next;
        next = slots_[slot].links[level].right;
      }
    }
    return slot;
  }

  /// The new slot has only its links filled in.
  std::uint32_t insertAfter(std::uint32_t left) {
    const std::uint32_t slot = allocate();
    for (std::uint32_t level = 0; level < slots_[slot].height; ++level) {
      while (slots_[left].height <= level) left = slots_[left].links[level - 1].left;
      const std::uint32_t right = std::exchange(slots_[left].links[level].right, slot);
      slots_[right].links[level].left = slot;
      slots_[slot].links[level] = {left, right};
    }
    return slot;
  }

  void remove(std::uint32_t slot) {
    Slot& leaving = slots_[slot];
    for (std::uint32_t level = 0; level < leaving.height; ++level) {
      const auto [left, right] = leaving.links[level];
      slots_[left].links[level].right = right;
      slots_[right].links[level].left = left;
    }
    leaving.edge.id = none;
    leaving.links[0].left = std::exchange(free_, slot);
  }

 private:
  std::uint32_t allocate() {
    if (free_ != none) return std::exchange(free_, slots_[free_].left());
    const auto slot = std::uint32_t(slots_.size());
    // A quarter of the slots reach each next level, chosen by Fibonacci hashing. The first few stay low.
    const std::uint32_t height = slot < 8 ? 1 : 1 + std::countl_zero(slot * 0x9e3779b9U | 1U << 16) / 2;
    slots_.extend(1)->height = height;
    if (height > maxHeight_) maxHeight_ = height;
    return slot;
  }

  Array<Slot> slots_;
  std::uint32_t free_ = none;
  std::uint32_t maxHeight_ = 1;
};

}  // namespace raystroke::planar
