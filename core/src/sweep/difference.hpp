#pragma once

#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

/// All points of one core minus all points of another. It holds the origin where the cores overlap, and
/// otherwise lies as far from the origin as they are apart.
class Difference {
 public:
  Difference(const Body& a, const Body& b) : a_(a), b_(b), offset_(a.center - b.center) {}

  /// The vertex that is least far along a unit normal.
  Vec3 lowest(const Vec3& normal);

  bool planar() const { return a_.planar; }
  /// Bounds the terms of the vertices seen so far, and so their rounding error.
  double size() const { return size_; }
  double noise() const { return size_ * 0x1p-50; }
  /// The widest gap along any normal asked about. Whatever rounding does to a search, this plane is a true
  /// one.
  const Separation& best() const { return best_; }

 private:
  const Body &a_, &b_;
  Vec3 offset_;
  double size_ = 0;
  Separation best_{-infinity};
};

/// Finds the face that is nearest to the origin, and leaves it as difference.best().
void expandToNearestFace(Difference& difference);

}  // namespace raystroke::detail::sweep
