// A geodesic of the ellipsoid is a great circle of Bessel's auxiliary sphere, with its length and longitudes
// corrected by the series of Vincenty, "Direct and Inverse Solutions of Geodesics on the Ellipsoid" (1975).
// They are good to a tenth of a millimetre. Near antipodes his iteration fails, and we search for the azimuth
// as in Karney, "Algorithms for Geodesics" (2013), section 4.

#include "geo/earth.hpp"

#include <algorithm>

#include "math/vec2.hpp"

namespace raystroke::geo {
namespace {

Vec2 unitOr(Vec2 vector, Vec2 fallback) { return length(vector) > 0 ? math::normalized(vector) : fallback; }

/// An arc of a great circle on the unit sphere. Latitudes and `arc` are (cos, sin).
struct Arc {
  Vec2 startLatitude, startHeading, arc;
  double angle;

  /// The sine of the azimuth at which the circle crosses the equator: Clairaut's constant.
  double clairaut() const { return startLatitude.x * startHeading.x; }

  /// With the start at longitude 0.
  Vec3 end() const {
    return {startLatitude.x * arc.x - startLatitude.y * startHeading.y * arc.y, startHeading.x * arc.y,
            startLatitude.y * arc.x + startLatitude.x * startHeading.y * arc.y};
  }

  Vec2 endHeading() const {
    return unitOr({clairaut(), startLatitude.x * startHeading.y * arc.x - startLatitude.y * arc.y},
                  startHeading);
  }

  /// The cosine of twice the arc from the equator to this arc's middle.
  double doubleMiddle() const {
    const Vec2 fromEquator = unitOr({startLatitude.x * startHeading.y, startLatitude.y}, {1, 0});
    return math::rotated(math::rotated(fromEquator, fromEquator), arc).x;
  }
};

/// Vincenty's series for one great circle.
class Series {
 public:
  Series(double flattening, double clairaut) : flattening_(flattening), clairaut_(clairaut) {
    const double tilt = 1 - clairaut * clairaut;
    const double u = tilt * flattening * (2 - flattening) / ((1 - flattening) * (1 - flattening));
    a_ = 1 + u / 16384 * (4096 + u * (-768 + u * (320 - 175 * u)));
    b_ = u / 1024 * (256 + u * (-128 + u * (74 - 47 * u)));
    c_ = flattening / 16 * tilt * (4 + flattening * (4 - 3 * tilt));
  }

  /// Of the geodesic, in equatorial radii, for each radian of arc on average.
  double meanLength() const { return (1 - flattening_) * a_; }

  /// The geodesic's length is meanLength() * (angle - shortfall).
  double shortfall(const Arc& along) const {
    const double middle = along.doubleMiddle();
    const auto [cosine, sine] = along.arc;
    const double third = b_ / 6 * middle * (4 * sine * sine - 3) * (4 * middle * middle - 3);
    return b_ * sine * (middle + b_ / 4 * (cosine * (2 * middle * middle - 1) - third));
  }

  /// How far the ellipsoid's longitude falls behind the sphere's, in radians.
  double lag(const Arc& along) const {
    const double middle = along.doubleMiddle();
    const double wave = c_ * along.arc.y * (middle + c_ * along.arc.x * (2 * middle * middle - 1));
    return (1 - c_) * flattening_ * clairaut_ * (along.angle + wave);
  }

 private:
  double flattening_, clairaut_, a_, b_, c_;
};

/// The shorter arc between two latitudes that are `longitude` radians apart. `rise` is the sine of their
/// difference.
Arc arcBetween(Vec2 from, Vec2 to, double rise, double longitude) {
  const Vec2 half = math::unitVector(longitude / 2);
  // By half angles, so that a short arc loses no digits.
  const double versine = 2 * half.y * half.y;
  const Vec2 toward{to.x * 2 * half.x * half.y, rise + from.y * to.x * versine};
  const Vec2 arc{dot(from, to) - from.x * to.x * versine, length(toward)};
  return {from, unitOr(toward, {0, 1}), arc, math::atan2(arc.y, arc.x)};
}

/// At a pole a heading is relative to the longitude given, so it comes from the way back.
Vec2 arrivalOf(Vec2 from, Vec2 to, double rise, double longitude) {
  const Vec2 half = math::unitVector(longitude / 2);
  return unitOr({from.x * 2 * half.x * half.y, rise - to.y * from.x * 2 * half.y * half.y}, {0, -1});
}

}  // namespace

Earth::Earth(EarthModel model)
    : equatorialRadius_(model == EarthModel::Wgs84 ? 6'378'137 / earthRadius : 1),
      flattening_(model == EarthModel::Wgs84 ? 1 / 298.257223563 : 0) {}

Vec2 Earth::reduced(double latitude) const {
  const Vec2 unit = unitOfDegrees(latitude);
  return isSphere() ? unit : math::normalized({unit.x, (1 - flattening_) * unit.y});
}

Vec2 Earth::degreeAt(double latitude) const {
  const Vec2 unit = unitOfDegrees(latitude);
  if (isSphere()) return Vec2{unit.x, 1} * radiansPerDegree;
  const double squaredEccentricity = flattening_ * (2 - flattening_);
  const double flatness = 1 - squaredEccentricity * unit.y * unit.y;
  const double primeVertical = equatorialRadius_ * radiansPerDegree / std::sqrt(flatness);
  return Vec2{unit.x, (1 - squaredEccentricity) / flatness} * primeVertical;
}

double Earth::areaBelow(double latitude) const {
  const double sine = unitOfDegrees(latitude).y;
  const double squaredEccentricity = flattening_ * (2 - flattening_);
  // The series of the integral of (1 - e² s²)⁻² over the sine s.
  double sum = 0;
  for (int term = 7; term >= 0; --term)
    sum = sum * squaredEccentricity * sine * sine + (term + 1.0) / (2 * term + 1);
  return equatorialRadius_ * equatorialRadius_ * (1 - squaredEccentricity) * sine * sum;
}

double Earth::halfTurn() const { return math::pi * equatorialRadius_ * Series(flattening_, 0).meanLength(); }

Fix Earth::travel(Vec2 from, Vec2 heading, double distance) const {
  Arc along{reduced(from.y), heading, {}, distance};
  double lag = 0;
  if (isSphere()) {
    along.arc = math::unitVector(distance);
  } else {
    const Series series(flattening_, along.clairaut());
    const double mean = distance / (equatorialRadius_ * series.meanLength());
    along.angle = mean;
    along.arc = math::unitVector(mean);
    // Each round gains almost three digits. The corrections are so small that three terms turn the arc by
    // them.
    for (int round = 0; round < 4; ++round) {
      const double turn = mean + series.shortfall(along) - along.angle;
      const double square = turn * turn;
      along.angle += turn;
      along.arc = math::rotated(along.arc, {1 - square / 2 * (1 - square / 12), turn * (1 - square / 6)});
      if (std::abs(turn) < 1e-10) break;
    }
    lag = series.lag(along);
  }
  const Vec3 end = along.end();
  const double latitude = math::atan2(end.z, (1 - flattening_) * length(Vec2{end.x, end.y}));
  const Vec2 place{from.x + (math::atan2(end.y, end.x) - lag) / radiansPerDegree,
                   latitude / radiansPerDegree};
  return {{place.x, std::clamp(place.y, -90.0, 90.0)}, along.endHeading()};
}

Course Earth::between(Vec2 from, Vec2 to) const {
  const Vec2 start = reduced(from.y);
  const Vec2 end = reduced(to.y);
  const double longitude = wrapLongitude(to.x - from.x) * radiansPerDegree;
  if (std::abs(to.y - from.y) == 180) {
    return {halfTurn(), {0, end.y}, Vec2{math::sin(longitude), end.y * math::cos(longitude)}};
  }
  // From the difference of the latitudes themselves, which is exact where they are close.
  double rise = math::sin((to.y - from.y) * radiansPerDegree);
  if (isSphere()) {
    const Arc along = arcBetween(start, end, rise, longitude);
    // Every great circle joins antipodes; take the one that leaves along the parallel.
    const Vec2 eastOrWest{longitude < 0 ? -1.0 : 1.0, 0};
    if (along.arc.x < 0 && along.arc.y < 1e-12) return {math::pi, eastOrWest, eastOrWest};
    return {along.angle, along.startHeading, arrivalOf(start, end, rise, longitude)};
  }
  const auto stretch = [&](Vec2 latitude) {
    return length(Vec2{latitude.x * (1 - flattening_), latitude.y});
  };
  rise *= stretch(start) * stretch(end) / (1 - flattening_);
  double onSphere = longitude;
  for (int round = 0; round < 40; ++round) {
    const Arc along = arcBetween(start, end, rise, onSphere);
    if (along.arc.x < -0.999 && start.x * end.x != 0) break;
    const Series series(flattening_, along.clairaut());
    const double next = longitude + series.lag(along);
    if (std::abs(next - onSphere) <= 1e-13 * std::abs(next)) {
      return {equatorialRadius_ * series.meanLength() * (along.angle - series.shortfall(along)),
              along.startHeading, arrivalOf(start, end, rise, onSphere)};
    }
    onSphere = next;
  }
  return betweenNearAntipodes(from, to);
}

Course Earth::betweenNearAntipodes(Vec2 from, Vec2 to) const {
  // By symmetry, the start is south and farther from the equator than the end, and the way leads east.
  if (std::abs(from.y) < std::abs(to.y)) {
    const Course back = betweenNearAntipodes(to, from);
    return {back.length, -back.end, -back.start};
  }
  const double step = wrapLongitude(to.x - from.x);
  const Vec2 mirror{step < 0 ? -1.0 : 1.0, from.y > 0 ? -1.0 : 1.0};
  const Vec2 start = reduced(from.y * mirror.y);
  const Vec2 end = reduced(to.y * mirror.y);
  const double longitude = std::abs(step) * radiansPerDegree;

  // The longitude at which a geodesic first rises through the end's latitude grows with its azimuth.
  Course course{};
  double low = 0;
  double high = math::pi;
  for (int halving = 0; halving < 52; ++halving) {
    const double azimuth = (low + high) / 2;
    const Vec2 unit = math::unitVector(azimuth);
    Arc along{start, {unit.y, unit.x}, {}, 0};
    const double northward = start.x * unit.x;
    const double endNorthward =
        std::sqrt(std::max(0.0, northward * northward + (end.x - start.x) * (end.x + start.x)));
    const Vec2 first = unitOr({northward, start.y}, {-1, 0});
    const Vec2 last = unitOr({endNorthward, end.y}, {1, 0});
    along.arc = {dot(first, last), std::abs(cross(first, last))};
    along.angle = math::atan2(along.arc.y, along.arc.x);
    const Series series(flattening_, along.clairaut());
    const Vec3 reached = along.end();
    course = {equatorialRadius_ * series.meanLength() * (along.angle - series.shortfall(along)),
              along.startHeading, along.endHeading()};
    (math::atan2(reached.y, reached.x) - series.lag(along) < longitude ? low : high) = azimuth;
  }
  const auto mirrored = [&](Vec2 heading) { return Vec2{heading.x * mirror.x, heading.y * mirror.y}; };
  return {course.length, mirrored(course.start), mirrored(course.end)};
}

}  // namespace raystroke::geo
