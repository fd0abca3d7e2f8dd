#include "geo/elevation_model.hpp"
#include "geo/great_circle_walk.hpp"
#include "math/checks.hpp"
#include "math/vec2.hpp"

namespace raystroke::geo {

using math::withoutZ;

namespace {

/// In metres. A straight step of this length sags by 0.05 mm.
constexpr double sightStep = 50;

}  // namespace

Result<Sight> Elevation::lineOfSight(Vec3 from, Vec3 to, double refraction) const {
  for (const Failure& failure :
       {checkLngLat(withoutZ(from), "from"), checkLngLat(withoutZ(to), "to"), checkRefraction(refraction)}) {
    if (failure) return *failure;
  }
  if (!math::inRange(from.z)) return invalidInput("from", "is out of range");
  if (!math::inRange(to.z)) return invalidInput("to", "is out of range");

  const double startHeight = *heightAt(withoutZ(from)) + from.z;
  const double endHeight = *heightAt(withoutZ(to)) + to.z;
  if (std::isnan(startHeight + endHeight)) return Sight{Sight::Status::Unknown};
  GreatCircleWalk walk(*this, withoutZ(from), withoutZ(to), sightStep);
  if (!walk.exists()) return invalidInput("the sight line", "joins opposite points of the earth");

  const EffectiveEarth earth(refraction);
  const Vec2 end = earth.toTangentFrame(walk.length(), endHeight);
  const double slope = (end.y - startHeight) / std::max(end.x, 1e-9);
  Sight sight{Sight::Status::Visible};
  double height = startHeight;
  while (walk.next()) {
    const double onLine = earth.heightOnLine(walk.to.z * walk.length(), startHeight, slope);
    const double nextHeight = walk.to.z == 1 ? endHeight : onLine;
    const Result<Sight> step =
        terrain_.lineOfSight({walk.from.x, walk.from.y, height}, {walk.to.x, walk.to.y, nextHeight});
    if (!step) return step;
    if (step->status == Sight::Status::Unknown) sight.status = step->status;
    if (step->status == Sight::Status::Blocked) {
      const double fraction = walk.from.z + step->fraction * (walk.to.z - walk.from.z);
      const Vec2 point = walk.lngLatAt(fraction);
      return Sight{step->status, {wrapLongitude(point.x), point.y, step->blockedAt.z}, fraction};
    }
    height = nextHeight;
  }
  return sight;
}

}  // namespace raystroke::geo
