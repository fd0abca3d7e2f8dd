#include "sweep/probe.hpp"

namespace raystroke::detail::sweep {

namespace {

[[gnu::noinline]] simd::F32x4 spread(double value) { return simd::splat(float(value)); }

simd::F32x4 paceOf(double heading) { return spread(std::abs(heading) < 0x1p-60 ? 0x1p60 : 1 / heading); }

}  // namespace

Probe::Probe(const Bvh::Frame& frame, const Passage& passage) : round_(passage.mover.isBall()) {
  const Body& mover = passage.mover;
  const bool moves = passage.velocity != Vec3{};
  const Vec3 heading = moves ? normalize(passage.velocity) : worldAxes[0];
  Vec3 bounding = (mover.bounds.max - mover.bounds.min) * 0.5;
  Vec3 origin = frame.toLocal(mover.isBox() ? mover.center : mover.bounds.min + bounding);
  const double size = (norm1(bounding) + passage.margin) * frame.scale + 2;

  // Start no sooner than the frame does, so that float32 is spent on the tree and not on the way there.
  const double skipped = moves ? max(-raystroke::dot(origin, heading) - size, 0) : 0;
  speed_ = raystroke::dot(passage.velocity, heading) * frame.scale;
  start_ = skipped > 0 ? skipped / speed_ : 0;
  origin = origin + heading * skipped;
  shorten(length(origin) > 2 * size ? Visitor::stop : passage.horizon);

  // Where the tree is too small to tell from a point, reach all of it.
  const bool blind = size > 0x1p24;
  const double scale = blind ? 0 : frame.scale;
  const double margin = blind ? 4 : passage.margin * scale + 0x1p-19 * size;
  if (blind) origin = {}, start_ = 0, limit_ = 0;

  const Vec3 side = round_ ? anyPerpendicular(heading) : Vec3{};
  const Vec3 alongWay[3] = {heading, side, cross(heading, side)};
  const Vec3* const axes = round_ ? alongWay : mover.isBox() ? mover.axes : worldAxes;
  const Vec3 half = mover.isBox() ? mover.half : bounding;
  const double radius = mover.radius * scale + margin;
  radius_ = spread(radius);
  for (int axis = 0; axis < 3; ++axis) {
    const double along = raystroke::dot(axes[axis], heading);
    origin_[axis] = spread(origin[axis]);
    world_[axis] = {spread(bounding[axis] * scale + margin), paceOf(heading[axis])};
    own_[axis] = {spread(half[axis] * scale + radius), paceOf(along)};
    heading_[axis] = spread(along);
    half_[axis] = spread(half[axis] * scale);
    for (int part = 0; part < 3; ++part) {
      axes_[axis][part] = spread(axes[axis][part]);
      axisSizes_[axis][part] = simd::abs(axes_[axis][part]);
    }
  }
}

}  // namespace raystroke::detail::sweep
