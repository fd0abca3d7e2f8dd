#pragma once

#include <cstdint>
#include <span>

#include "planar/graph.hpp"

namespace raystroke::planar {

/// Triangulates one small ring by cutting off its ears (Meisters 1975). That is quadratic, but for a building
/// or a short road it is over before a plane sweep has sorted the corners. It takes only a ring that it has
/// proved simple, with the exact predicates.
class EarClipper {
 public:
  /// A set of corners is the bits of one number.
  static constexpr std::uint32_t mostCorners = 64;

  /// False unless the graph is one small ring that nowhere touches itself.
  bool load(const Graph& graph);
  bool wasClockwise() const { return wasClockwise_; }
  /// Counter-clockwise, and without repeats.
  std::span<const Vec2> corners() const { return {corners_, count_}; }
  /// Writes the indices of two triangles fewer than there are corners, counting corners from `first`.
  void clip(std::uint32_t first, std::uint32_t* indices);

 private:
  using CornerSet = std::uint64_t;

  bool touchesItself() const;
  bool isEar(std::uint32_t before, std::uint32_t tip, std::uint32_t after) const;
  double turnAt(std::uint32_t before, std::uint32_t corner, std::uint32_t after) const;

  /// The first comes again after the last.
  Vec2 corners_[mostCorners + 1];
  std::uint32_t count_ = 0;
  /// Those that are straight or turn right. If any corner lies in an ear's way, one of these does.
  CornerSet blockers_ = 0;
  bool wasClockwise_ = false;
};

}  // namespace raystroke::planar
