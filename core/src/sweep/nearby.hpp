#pragma once

#include "sweep/obstacles.hpp"

namespace raystroke::detail::sweep {

/// The few obstacles round a body that takes a short step. A step is many searches in the same place, and
/// going through this list costs far less than going down a tree each time.
class Nearby {
 public:
  /// Holds nothing, and covers nothing, where the obstacles within `reach` of the body are too many.
  /// `margin` allows for rounding.
  void gather(const Obstacles& obstacles, const Body& body, const Vec3& reach, double margin);

  /// As Obstacles::visit(), but in no order. False, with nothing visited, for a volume that it does not
  /// cover.
  bool visit(const SweptVolume& swept, Visitor visitor) const;

 private:
  static constexpr int capacity = 32;

  Box covered_;
  /// -1 where nothing is covered.
  int count_ = -1;
  /// Triangles too have their bounds here.
  Body bodies_[capacity];
  std::int32_t indices_[capacity];
};

}  // namespace raystroke::detail::sweep
