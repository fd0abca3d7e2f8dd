// A route's corridor is a strip of quadrilaterals along each leg, and a disc at each corner.

#include "geo/clearance_search.hpp"
#include "geo/elevation_model.hpp"
#include "geo/great_circle_walk.hpp"
#include "math/vec2.hpp"
#include "math/vec3.hpp"

namespace raystroke::geo {

using math::withoutZ;
using Point = ClearanceSearch::Point;

namespace {

/// In metres. Across a corridor of the greatest radius, a straight line strays from the great circle by a few
/// metres.
constexpr double routeStep = 200;
constexpr double greatestRadius = 10'000;
/// A disc is the polygon round it, which reaches 0.03% farther.
constexpr int discSides = 128;

class Corridor {
 public:
  Corridor(const Elevation& elevation, double radius)
      : search(elevation), elevation_(elevation), radius_(radius) {}

  /// Both with heights above the sea.
  Failure addLeg(Vec3 from, Vec3 to) {
    GreatCircleWalk walk(elevation_, withoutZ(from), withoutZ(to), routeStep);
    if (!walk.exists())
      return invalidInput("route", "joins opposite points of the earth; add a point between them");
    const Vec3 left = math::perpendicular(toUnit(withoutZ(from)), toUnit(withoutZ(to)));
    while (walk.next()) {
      Point middles[2], lefts[2], rights[2];
      for (const int end : {0, 1}) {
        const Vec3 step = end == 0 ? walk.from : walk.to;
        middles[end] = search.pointAt(withoutZ(step), from.z + (to.z - from.z) * step.z,
                                      travelled_ + step.z * walk.length());
        if (radius_ == 0) continue;
        const Vec3 unit = toUnit(walk.lngLatAt(step.z));
        lefts[end] = aside(middles[end], unit, left, radius_);
        rights[end] = aside(middles[end], unit, -left, radius_);
      }
      search.along(middles[0], middles[1]);
      if (radius_ == 0) continue;
      for (const Point* side : {lefts, rights}) {
        search.along(side[0], side[1]);
        if (walk.from.z == 0) search.along(middles[0], side[0]);
        if (walk.to.z == 1) search.along(middles[1], side[1]);
        search.within(middles[0], middles[1], side[1]);
        search.within(middles[0], side[1], side[0]);
      }
    }
    travelled_ += walk.length();
    return std::nullopt;
  }

  void addDisc(Vec3 center) {
    if (radius_ == 0) return;
    const Point middle = search.pointAt(elevation_.toPlane(withoutZ(center)), center.z, travelled_);
    const Vec3 unit = toUnit(withoutZ(center));
    const Vec3 first = math::anyPerpendicular(unit);
    const double reach = radius_ / math::cos(math::pi / discSides);
    Point previous = aside(middle, unit, first, reach);
    for (int side = 1; side <= discSides; ++side) {
      const Vec2 turn = unitOfDegrees(360.0 * side / discSides);
      const Point next = aside(middle, unit, first * turn.x + cross(unit, first) * turn.y, reach);
      search.along(previous, next);
      search.within(middle, previous, next);
      previous = next;
    }
  }

  ClearanceSearch search;

 private:
  Point aside(const Point& middle, const Vec3& unit, const Vec3& direction, double metres) const {
    const Vec2 turn = math::unitVector(metres / earthRadius);
    return search.pointAt(elevation_.toPlane(toLngLat(unit * turn.x + direction * turn.y)), middle.place.z,
                          middle.distance);
  }

  const Elevation& elevation_;
  double radius_;
  double travelled_ = 0;
};

}  // namespace

Result<std::optional<Clearance>> Elevation::clearance(const Lines& route, Heights heights,
                                                      double radius) const {
  if (const Failure failure = validate(route)) return *failure;
  if (!(radius >= 0 && radius <= greatestRadius)) return invalidInput("radius", "is not from 0 to 10,000 m");
  if (route.stride != 3 && route.pointCount() > 0) return invalidInput("route", "has no heights");
  Corridor corridor(*this, radius);
  for (std::size_t line = 0; line < route.lineCount(); ++line) {
    Vec3 previous{};
    for (std::size_t index = route.begin(line), end = route.end(line); index < end; ++index) {
      const Vec2 lngLat = route.point(index);
      if (const Failure failure = checkLngLat(lngLat, ""))
        return invalidInput("point", failure->problem, index);
      const Vec3 point{lngLat.x, lngLat.y,
                       route.z(index) + (heights == Heights::AboveGround ? *heightAt(lngLat) : 0)};
      if (std::isnan(point.z)) return std::optional<Clearance>();
      const bool isFirst = index == route.begin(line);
      if (const Failure failure = corridor.addLeg(isFirst ? point : previous, point)) return *failure;
      // A lone point has no sides, and so counts as a corner.
      if (isFirst == (index + 1 == end)) corridor.addDisc(point);
      previous = point;
    }
  }
  return corridor.search.result();
}

}  // namespace raystroke::geo
