#include "geo/width.hpp"

#include <algorithm>

#include "math/checks.hpp"
#include "planar/pen.hpp"

namespace raystroke::geo {
namespace {

// In metres. The chart's grid has a step of 0.8 micrometres.
constexpr double finestTolerance = 1e-5;
constexpr double smallestRadius = 1e-4;
constexpr double toleranceWithoutRadius = 1;
/// Past this, corners and flat ends meet their own far side.
constexpr double largestCorneredRadius = 2.5e6;
/// Past this, geodesics from one place cross each other on the ellipsoid.
constexpr double largestRadiusOnEllipsoid = 1.99e7;
/// A miter's tip stays within a quarter of the way round the earth.
constexpr double longestMiter = 1e7;

Width uncheckedWidth(double radius, OutlineOptions outline, double steps) {
  const double arc =
      std::abs(radius) < smallestRadius ? 0 : std::min(std::abs(radius), math::pi * earthRadius);
  // Slightly more than the sagitta of a side, so that rounding cannot add one.
  const double sagitta = arc * (1 - math::cos(math::pi / 4 / std::max(1.0, std::floor(steps)))) * (1 + 1e-6);
  const double wanted = outline.tolerance.value_or(arc == 0 ? toleranceWithoutRadius : sagitta);
  const double tolerance =
      std::clamp(wanted, finestTolerance, arc == 0 ? 1e5 : std::min(arc / 3, 2e6)) / earthRadius;
  // A quarter of the tolerance goes to reading the input's edges, placing a corner and tracing between
  // corners.
  outline.tolerance = outline.tolerance ? tolerance * 0.75 : tolerance;
  outline.miterLimit = std::min(outline.miterLimit, longestMiter / std::max(arc, smallestRadius));
  return {arc / earthRadius, tolerance * 0.09, outline, false};
}

}  // namespace

double Width::reach() const { return radius * planar::Pen::reach(outline); }

Result<Width> widthFor(double distance, const char* name, const BufferOptions& options, double steps,
                       EarthModel earth) {
  if (!math::inRange(distance)) return math::outOfRange(distance, name);
  if (!(steps > 0)) return invalidInput("steps", "must be more than 0");
  if (const Failure failure = validate(options.outline)) return *failure;
  const Width width = uncheckedWidth(distance, options.outline, steps);
  if ((!width.isRound() || options.side != BufferSide::Both) && std::abs(distance) > largestCorneredRadius) {
    return invalidInput(name,
                        "is over 2,500 km, where only round joins and caps on both sides have a meaning");
  }
  if (earth != EarthModel::Sphere && std::abs(distance) > largestRadiusOnEllipsoid &&
      width.radius + width.gap < Earth(earth).halfTurn()) {
    return invalidInput(name, "is over 19,900 km and short of the whole earth, which needs the sphere");
  }
  return width;
}

}  // namespace raystroke::geo
