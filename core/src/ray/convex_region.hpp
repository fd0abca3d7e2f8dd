#pragma once

#include "raystroke/detail/affine.hpp"
#include "raystroke/frustum.hpp"

namespace raystroke::ray {

/// A frustum, with exact tests against boxes and triangles.
class ConvexRegion {
 public:
  /// A bit for each plane that is still in question: one that something is not known to lie wholly inside.
  using Planes = std::uint32_t;

  explicit ConvexRegion(const Frustum& frustum);
  /// The same region, in the coordinates of an object that is placed so.
  ConvexRegion within(const detail::Affine& placement) const;

  Planes allPlanes() const { return Planes((std::uint64_t(1) << count_) - 1); }
  /// False where one plane keeps the whole box out. It drops the planes that hold the whole box.
  bool mayMeet(const Box& box, Planes& planes) const;
  bool meets(const Box& box, Planes planes) const;
  bool meets(const Triangle& triangle, Planes planes) const;

 private:
  HalfSpace planes_[Frustum::maxPlanes];
  std::size_t count_;
};

}  // namespace raystroke::ray
