#pragma once

#include <cstdint>

#include "raystroke/lines.hpp"

namespace raystroke::detail::stroke {

/// Cuts arcs into chords that stay within the tolerance. All but an arc's last chord turn by the same angle,
/// so walking along one takes no trigonometry. That angle divides a quarter turn.
class ArcSteps {
 public:
  ArcSteps() = default;
  ArcSteps(const OutlineOptions& outline, double radius);

  /// A double, as a tiny tolerance can ask for more than any output may hold.
  double perHalfTurn() const { return perHalfTurn_; }
  std::uint32_t forAngle(double angle) const;

  bool isOneStep(Vec2 from, Vec2 to) const { return dot(to - from, to - from) <= squaredChord_; }

  /// From one unit vector counter-clockwise to another, at most half a turn away.
  std::uint32_t between(Vec2 from, Vec2 to) const {
    std::uint32_t steps = 1;
    for (; !isOneStep(from, to) && steps < perHalfTurn_; ++steps) from = next(from);
    return steps;
  }

  /// One step counter-clockwise.
  Vec2 next(Vec2 unit) const { return unit * rotation_.x + leftOf(unit) * rotation_.y; }

 private:
  double perHalfTurn_ = 0;
  Vec2 rotation_{};
  double squaredChord_ = 0;
};

}  // namespace raystroke::detail::stroke
