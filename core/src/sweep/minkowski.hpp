#pragma once

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

/// The Minkowski difference of two cores. It contains the origin where they overlap. Otherwise its distance
/// from the origin is the distance between them.
class MinkowskiDifference {
 public:
  MinkowskiDifference(const Body& a, const Body& b) : a_(a), b_(b), offset_(a.center - b.center) {}

  /// The vertex that is least far along a unit normal.
  Vec3 lowest(const Vec3& normal);

  bool planar() const { return a_.planar; }
  /// Bounds the terms of the vertices seen so far, and so their rounding error.
  double size() const { return size_; }
  double noise() const { return size_ * 0x1p-50; }
  /// The widest gap along any normal tried so far. It is a valid bound even if rounding derails the search.
  const Separation& best() const { return best_; }

 private:
  const Body& a_;
  const Body& b_;
  Vec3 offset_;
  double size_ = 0;
  Separation best_{-infinity};
};

/// Finds the face that is nearest to the origin, and leaves it as difference.best().
void expandToNearestFace(MinkowskiDifference& difference);

}  // namespace raystroke::detail::sweep
