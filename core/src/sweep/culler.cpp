#include "sweep/culler.hpp"

namespace raystroke::detail::sweep {

namespace {

simd::F32x4 broadcast(double value) { return simd::splat(float(value)); }

simd::F32x4 inverseOf(double direction) {
  return broadcast(std::abs(direction) < 0x1p-60 ? 0x1p60 : 1 / direction);
}

}  // namespace

Culler::Culler(const Bvh::Frame& frame, const SweptVolume& swept) : isSphere_(swept.mover.isBall()) {
  const Body& mover = swept.mover;
  const bool moves = swept.velocity != Vec3{};
  const Vec3 direction = moves ? normalize(swept.velocity) : worldAxes[0];
  Vec3 bounding = (mover.bounds.max - mover.bounds.min) * 0.5;
  Vec3 origin = frame.toLocal(mover.isBox() ? mover.center : mover.bounds.min + bounding);
  const double size = (norm1(bounding) + swept.margin) * frame.scale + 2;

  // Skip the path up to the tree, so that a distant start costs no float32 precision.
  const double skipped = moves ? max(-raystroke::dot(origin, direction) - size, 0) : 0;
  speed_ = raystroke::dot(swept.velocity, direction) * frame.scale;
  start_ = skipped > 0 ? skipped / speed_ : 0;
  origin = origin + direction * skipped;
  shorten(length(origin) > 2 * size ? Visitor::stop : swept.horizon);

  // Where the mover is so large that float32 cannot resolve the tree, cull nothing.
  const bool cullsNothing = size > 0x1p24;
  const double scale = cullsNothing ? 0 : frame.scale;
  const double margin = cullsNothing ? 4 : swept.margin * scale + 0x1p-19 * size;
  if (cullsNothing) {
    origin = {};
    start_ = 0;
    limit_ = 0;
  }

  const Vec3 side = isSphere_ ? anyPerpendicular(direction) : Vec3{};
  const Vec3 pathAxes[3] = {direction, side, cross(direction, side)};
  const Vec3* const axes = isSphere_ ? pathAxes : mover.isBox() ? mover.axes : worldAxes;
  const Vec3 half = mover.isBox() ? mover.half : bounding;
  const double radius = mover.radius * scale + margin;
  radius_ = broadcast(radius);
  for (int axis = 0; axis < 3; ++axis) {
    const double along = raystroke::dot(axes[axis], direction);
    origin_[axis] = broadcast(origin[axis]);
    world_[axis] = {broadcast(bounding[axis] * scale + margin), inverseOf(direction[axis])};
    own_[axis] = {broadcast(half[axis] * scale + radius), inverseOf(along)};
    direction_[axis] = broadcast(along);
    half_[axis] = broadcast(half[axis] * scale);
    for (int part = 0; part < 3; ++part) {
      axes_[axis][part] = broadcast(axes[axis][part]);
      axisSizes_[axis][part] = simd::abs(axes_[axis][part]);
    }
  }
}

}  // namespace raystroke::detail::sweep
