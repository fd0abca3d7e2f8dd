#pragma once

#include <cstdint>
#include <span>

#include "planar/graph.hpp"

namespace raystroke::planar {

/// Triangulates one small ring by cutting off its ears (Meisters 1975). That is quadratic, but for a building
/// or a short road it is over before a plane sweep has sorted the corners.
///
/// Ears that all turn left cover each point as often as the ring winds round it. So they tile a ring that
/// does not touch itself, and also one that is monotone in some direction, which is much quicker to see.
class EarClipper {
 public:
  /// A set of blockers or of edges is the bits of one number.
  static constexpr std::uint32_t mostCorners = 64;

  /// False unless the ring is small, and is monotone or nowhere touches itself.
  bool load(const Lines& rings, std::size_t ring, const Grid& grid);
  /// The same for a graph that was drawn corner by corner. False too if it has several rings.
  bool load(const Graph& graph);
  bool wasClockwise() const { return wasClockwise_; }
  /// Counter-clockwise, and without repeats.
  std::span<const Vec2> corners() const { return {corners_, count_}; }
  /// Writes the indices of two triangles fewer than there are corners, counting corners from `first`. False
  /// if it runs out of ears, as it must where the ring is not simple.
  bool clip(std::uint32_t first, std::uint32_t* indices) const;

 private:
  using Set = std::uint64_t;

  bool load(std::size_t size, auto pointAt);
  /// Finds the blockers, and returns whether the ring is monotone along an axis or a diagonal.
  bool surveyCorners();
  bool touchesItself() const;
  bool isEar(std::uint32_t before, std::uint32_t tip, std::uint32_t after, bool isLast) const;

  /// The ring is written down both ways while its sense is still unknown.
  Vec2 forward_[mostCorners + 1], backward_[mostCorners + 1];
  /// In one of those. The first comes again after the last.
  Vec2* corners_ = nullptr;
  std::uint32_t count_ = 0;
  bool wasClockwise_ = false;

  /// The corners that do not clearly turn left. If any corner lies in an ear's way, one of these does.
  double blockerXs_[mostCorners + 1], blockerYs_[mostCorners + 1];
  std::uint32_t blockerCount_ = 0;
  /// Per corner: the set of that one blocker, or the empty set.
  Set asBlocker_[mostCorners];
};

}  // namespace raystroke::planar
