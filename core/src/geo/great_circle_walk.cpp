#include "geo/great_circle_walk.hpp"

#include <algorithm>

namespace raystroke::geo {

namespace {

constexpr double maxSteps = 4095;

}  // namespace

GreatCircleWalk::GreatCircleWalk(const Elevation& elevation, Vec2 start, Vec2 end, double stepLength)
    : elevation_(elevation), start_(start), end_(end), startUnit_(toUnit(start)) {
  const Vec3 endUnit = toUnit(end);
  const Vec3 toward = cross(cross(startUnit_, endUnit), startUnit_);
  const double sine = raystroke::length(toward);
  if (sine > 0) heading_ = toward / sine;
  angle_ = angleBetween(startUnit_, endUnit);
  exists_ = angle_ < 1 || sine > 1e-12;
  stepCount_ = int(std::min(length() / stepLength, maxSteps)) + 1;
  const Vec2 first = elevation.toPlane(start);
  to = {first.x, first.y, 0};
}

Vec2 GreatCircleWalk::lngLatAt(double fraction) const {
  if (fraction == 1) return end_;
  const Vec2 turned = math::unitVector(fraction * angle_);
  const Vec2 lngLat = toLngLat(startUnit_ * turned.x + heading_ * turned.y);
  // A meridian may be the grid's edge, so stay exactly on it.
  return {start_.x == end_.x ? start_.x : lngLat.x, lngLat.y};
}

bool GreatCircleWalk::next() {
  if (step_ == stepCount_) return false;
  from = to + Vec3{jump_, 0, 0};
  const double fraction = (step_ + 1.0) / stepCount_;
  const Vec2 place = elevation_.toPlane(lngLatAt(fraction));
  to = {place.x, place.y, fraction};

  if (jump_ == 0 && std::abs(to.x - from.x) > 180) {
    // The step crosses the meridian where the grid's longitudes wrap. End it there, and do the rest next
    // time.
    jump_ = to.x > from.x ? 360 : -360;
    const double seam = elevation_.middleLongitude() - jump_ / 2;
    const double span = to.x - jump_ - from.x;
    const double beforeSeam = span == 0 ? 0 : std::clamp((seam - from.x) / span, 0.0, 1 - 0x1p-30);
    to = from + (to - from) * beforeSeam;
    to.x = seam;
  } else {
    jump_ = 0;
    ++step_;
  }
  return true;
}

}  // namespace raystroke::geo
