#include "geo/clearance_search.hpp"

#include "geo/sphere.hpp"
#include "math/vec2.hpp"
#include "terrain/section.hpp"

namespace raystroke::geo {

using math::withoutZ;

double ClearanceSearch::visit(const Vec3& ground, double height, double distance, double touchDepth) {
  double clearance = height - ground.z;
  if (clearance < 0 && clearance >= -touchDepth) clearance = 0;
  if (clearance < best_.least) {
    best_.least = clearance;
    best_.at = ground;
    best_.distance = distance;
  }
  return clearance;
}

void ClearanceSearch::visitFresnel(double clearance, double distance) {
  const double squaredRadius =
      distance < length_ ? wavelength_ * distance * (length_ - distance) / length_ : 0;
  best_.fresnel = std::min(best_.fresnel, clearance == 0 ? 0 : clearance / std::sqrt(squaredRadius));
}

bool ClearanceSearch::isTorn(const Point& a, const Point& b) {
  if (std::abs((a.place.x - b.place.x) * ground_.grid().spacing.x) <= 180) return false;
  best_.complete = false;
  return true;
}

void ClearanceSearch::along(const Point& from, const Point& to) {
  if (isTorn(from, to)) return;
  const Vec2 start = withoutZ(from.place);
  const Vec2 span = withoutZ(to.place) - start;
  const double touchDepth = std::max(ground_.touchDepth(from.place), ground_.touchDepth(to.place));
  for (terrain::Section section(elevation_.terrain(), start, withoutZ(to.place)); section.next();) {
    if (!section.onGround()) {
      best_.complete = false;
      continue;
    }
    double distances[2];
    double clearances[2];
    for (const int end : {0, 1}) {
      const Vec3 ground = end == 0 ? section.from() : section.to();
      const double share =
          span == Vec2{} ? end : std::clamp(dot(withoutZ(ground) - start, span) / dot(span, span), 0.0, 1.0);
      distances[end] = from.distance + share * (to.distance - from.distance);
      clearances[end] =
          visit(ground, from.place.z + share * (to.place.z - from.place.z), distances[end], touchDepth);
    }
    if (wavelength_ == 0) continue;
    for (const int end : {0, 1}) visitFresnel(clearances[end], distances[end]);
    // The zone bulges, so the ratio (a + b s) / sqrt(s (L - s)) may be least in between, at s = a L / (2 a +
    // b L).
    const double slope = (clearances[1] - clearances[0]) / (distances[1] - distances[0]);
    const double atStart = clearances[0] - slope * distances[0];
    const double tightest = atStart * length_ / (2 * atStart + slope * length_);
    if (tightest > distances[0] && tightest < distances[1])
      visitFresnel(atStart + slope * tightest, tightest);
  }
}

void ClearanceSearch::within(const Point& a, const Point& b, const Point& c) {
  const Vec3 toB = b.place - a.place;
  const Vec3 toC = c.place - a.place;
  const double area = cross(withoutZ(toB), withoutZ(toC));
  if (isTorn(a, b) || isTorn(a, c) || area == 0) return;
  const auto samplesAlong = [&](int axis, double last) {
    const auto [low, high] = std::minmax({a.place[axis], b.place[axis], c.place[axis]});
    return std::pair(int(std::clamp(std::ceil(low), 0.0, last + 1)),
                     int(std::clamp(std::floor(high), -1.0, last)));
  };
  const auto [firstColumn, lastColumn] = samplesAlong(0, ground_.lastSample().x);
  const auto [firstRow, lastRow] = samplesAlong(1, ground_.lastSample().y);
  const Grid& grid = ground_.grid();
  const double touchDepth = ground_.touchDepth(a.place);
  // So that a sample on a side which two triangles share is in one of them at least.
  constexpr double slack = 1e-9;
  for (int row = firstRow; row <= lastRow; ++row) {
    for (int column = firstColumn; column <= lastColumn; ++column) {
      const Vec3 sample{double(column), double(row), grid.heights[row * grid.columns + column]};
      const Vec2 offset = withoutZ(sample - a.place);
      const double u = cross(offset, withoutZ(toC)) / area;
      const double v = cross(withoutZ(toB), offset) / area;
      if (std::min({u, v, 1 - u - v}) < -slack) continue;
      if (std::isnan(sample.z)) best_.complete = false;
      visit(sample, a.place.z + u * toB.z + v * toC.z,
            a.distance + u * (b.distance - a.distance) + v * (c.distance - a.distance), touchDepth);
    }
  }
}

std::optional<Clearance> ClearanceSearch::result() const {
  if (best_.least == HUGE_VAL) return std::nullopt;
  const Vec2 lngLat = elevation_.lngLatOf(withoutZ(best_.at));
  return Clearance{best_.least,
                   {wrapLongitude(lngLat.x), lngLat.y, best_.at.z},
                   best_.distance,
                   wavelength_ == 0 ? terrain::noGround : best_.fresnel,
                   best_.complete};
}

}  // namespace raystroke::geo
