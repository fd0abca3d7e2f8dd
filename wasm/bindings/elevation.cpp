#include "raystroke/elevation.hpp"

#include "lines.hpp"
#include "terrain.hpp"

namespace raystroke::geo {

namespace {

using boundary::Address;
using boundary::at;
using boundary::fail;
using boundary::publish;
using boundary::scratch;
using boundary::Status;

Vec3 vectorAt(int first) { return {scratch[first], scratch[first + 1], scratch[first + 2]}; }

/// Takes the heights out of the Grid, and leaves the new address.
Status createElevation(Address grid, std::uint32_t projection) {
  Result<Elevation> elevation = Elevation::create(std::move(*at<Grid>(grid)), Projection(projection));
  if (!elevation) return fail(elevation.error());
  scratch[0] = boundary::addressOf(new Elevation(std::move(*elevation)));
  return 0;
}

Status destroyElevation(Address elevation) {
  delete at<Elevation>(elevation);
  return 0;
}

Status elevationHeight(Address elevation) {
  const Result<double> height = at<Elevation>(elevation)->heightAt({scratch[0], scratch[1]});
  if (!height) return fail(height.error());
  scratch[0] = *height;
  return 0;
}

Status elevationProfile(Address elevation, Address lines) {
  Result<Profile> profile = at<Elevation>(elevation)->profile(boundary::linesAt(lines));
  if (!profile) return fail(profile.error());
  publish(0, std::move(profile->points));
  publish(1, std::move(profile->distances));
  scratch[0] = profile->ascent;
  scratch[1] = profile->descent;
  return 0;
}

Status elevationSight(Address elevation) {
  return boundary::answerSight(at<Elevation>(elevation)->lineOfSight(vectorAt(0), vectorAt(3), scratch[6]));
}

Status elevationViewshed(Address elevation) {
  Result<Polygons> seen =
      at<Elevation>(elevation)->viewshed(vectorAt(0), {scratch[3], scratch[4]}, scratch[6]);
  if (!seen) return fail(seen.error());
  publish(0, std::move(seen->coords));
  publish(1, std::move(seen->ringOffsets));
  publish(2, std::move(seen->polygonOffsets));
  return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(elevation) {
  boundary::bind<createElevation>("createElevation");
  boundary::bind<destroyElevation>("destroyElevation");
  boundary::bind<elevationHeight>("elevationHeight");
  boundary::bind<elevationProfile>("elevationProfile");
  boundary::bind<elevationSight>("elevationSight");
  boundary::bind<elevationViewshed>("elevationViewshed");
}

}  // namespace raystroke::geo
