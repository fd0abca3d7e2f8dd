#include "terrain/horizon.hpp"

#include <algorithm>
#include <limits>

namespace raystroke::terrain {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Bearings lie within a few units of 0, so ones this close differ only by rounding.
constexpr double sameBearing = 0x1p-44;

/// Moves `point` along the edge to `other` until it is in view. False if none of the edge is.
bool clipToView(Vec3& point, Vec3 other) {
  for (const double side : {-1.0, 1.0}) {
    const double inside = Horizon::width * point.x + side * point.y;
    const double otherInside = Horizon::width * other.x + side * other.y;
    if (inside >= 0) continue;
    if (otherInside <= 0) return false;
    point = other + (point - other) * (otherInside / (otherInside - inside));
  }
  return point.x > 0;
}

}  // namespace

Horizon::Horizon() : behind_{{-infinity, {0, -infinity}, 0}}, ahead_{{infinity, {0, -infinity}, 0}} {}

void Horizon::add(const Vertex& a, const Vertex& b) {
  Vec2 left{a.bearing, a.rise};
  Vec2 right{b.bearing, b.rise};
  if (!a.inView() || !b.inView()) [[unlikely]] {
    Vec3 first = a.point;
    Vec3 second = b.point;
    if (!clipToView(first, second) || !clipToView(second, first)) return;
    left = Vec2{first.y, first.z} / first.x;
    right = Vec2{second.y, second.z} / second.x;
  }
  if (right.x < left.x) std::swap(left, right);
  // An edge that points at the eye hides only what the other two edges of its triangle do.
  if (right.x - left.x > sameBearing) addInView(left, right);
}

void Horizon::addInView(Vec2 left, Vec2 right) {
  Piece edge{0, left.y > right.y ? left : right, (right.y - left.y) / (right.x - left.x)};
  bool onTop = false;
  for (double from = left.x; from < right.x;) {
    seek(from);
    Piece old = behind_.back();
    const double oldEnd = ahead_.back().start;
    const double to = std::min(oldEnd, right.x);
    const double aboveBefore = edge.riseAt(from) - old.riseAt(from);
    const double aboveAfter = edge.riseAt(to) - old.riseAt(to);

    double end = from;
    if (aboveBefore > 0 || aboveAfter > 0) {
      const double crossing = from + (to - from) * (aboveBefore / (aboveBefore - aboveAfter));
      edge.start = aboveBefore > 0 ? from : crossing;
      end = aboveAfter > 0 ? to : std::min(crossing, to);
      if (edge.start < end) {
        if (edge.start == old.start) behind_.pop_back();
        if (!onTop || edge.start != from) behind_.push_back(edge);
        old.start = end;
        if (end < oldEnd) ahead_.push_back(old);
      } else {
        end = from;
      }
    }
    onTop = end == to;
    from = to;
  }
}

void Horizon::seek(double bearing) {
  const bool forward = ahead_.back().start <= bearing;
  Array<Piece>& source = forward ? ahead_ : behind_;
  Array<Piece>& target = forward ? behind_ : ahead_;
  while ((source.back().start <= bearing) == forward) {
    target.push_back(source.back());
    source.pop_back();
  }
}

double Horizon::riseAt(double bearing) {
  // The skyline steps where ground ends at a hole. The ground's rim belongs to it, so the higher side counts.
  double rise = -infinity;
  for (double from = bearing - sameBearing; from <= bearing + sameBearing; from = ahead_.back().start) {
    seek(from);
    const Piece& piece = behind_.back();
    const double within = std::clamp(bearing, piece.start, ahead_.back().start);
    rise = std::max(rise, piece.riseAt(within));
  }
  return rise;
}

}  // namespace raystroke::terrain
