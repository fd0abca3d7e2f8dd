// A sight line and a radio link are the same line over the curved earth, taken in the same steps.

#include "geo/clearance_search.hpp"
#include "geo/elevation_model.hpp"
#include "geo/great_circle_walk.hpp"
#include "math/checks.hpp"
#include "math/vec2.hpp"

namespace raystroke::geo {

using math::withoutZ;

namespace {

/// In metres. A straight step of this length sags by 0.05 mm.
constexpr double sightStep = 50;
constexpr double speedOfLight = 299'792'458;

class SightWalk : public GreatCircleWalk {
 public:
  /// Both with heights above the sea.
  SightWalk(const Elevation& elevation, Vec3 start, Vec3 end, double refraction)
      : GreatCircleWalk(elevation, withoutZ(start), withoutZ(end), sightStep),
        toHeight(start.z),
        earth_(refraction),
        startHeight_(start.z),
        endHeight_(end.z) {
    const Vec2 far = earth_.toTangentFrame(length(), end.z);
    slope_ = (far.y - start.z) / std::max(far.x, 1e-9);
  }

  bool nextStep() {
    if (!next()) return false;
    fromHeight = toHeight;
    toHeight = to.z == 1 ? endHeight_ : earth_.heightOnLine(to.z * length(), startHeight_, slope_);
    return true;
  }

  double fromHeight = 0, toHeight;

 private:
  EffectiveEarth earth_;
  double startHeight_, endHeight_, slope_;
};

Failure checkLine(Vec3 from, Vec3 to, double refraction) {
  for (const Failure& failure :
       {checkLngLat(withoutZ(from), "from"), checkLngLat(withoutZ(to), "to"), checkRefraction(refraction)}) {
    if (failure) return failure;
  }
  if (!math::inRange(from.z)) return invalidInput("from", "is out of range");
  if (!math::inRange(to.z)) return invalidInput("to", "is out of range");
  return std::nullopt;
}

}  // namespace

Result<Sight> Elevation::lineOfSight(Vec3 from, Vec3 to, double refraction) const {
  if (const Failure failure = checkLine(from, to, refraction)) return *failure;
  from.z += *heightAt(withoutZ(from));
  to.z += *heightAt(withoutZ(to));
  if (std::isnan(from.z + to.z)) return Sight{Sight::Status::Unknown};
  SightWalk walk(*this, from, to, refraction);
  if (!walk.exists()) return invalidInput("the sight line", "joins opposite points of the earth");

  Sight sight{Sight::Status::Visible};
  while (walk.nextStep()) {
    const Result<Sight> step = terrain_.lineOfSight({walk.from.x, walk.from.y, walk.fromHeight},
                                                    {walk.to.x, walk.to.y, walk.toHeight});
    if (!step) return step;
    if (step->status == Sight::Status::Unknown) sight.status = step->status;
    if (step->status == Sight::Status::Blocked) {
      const double fraction = walk.from.z + step->fraction * (walk.to.z - walk.from.z);
      const Vec2 point = walk.lngLatAt(fraction);
      return Sight{step->status, {wrapLongitude(point.x), point.y, step->blockedAt.z}, fraction};
    }
  }
  return sight;
}

Result<std::optional<Clearance>> Elevation::link(Vec3 from, Vec3 to, const LinkOptions& options) const {
  if (const Failure failure = checkLine(from, to, options.refraction)) return *failure;
  if (options.frequency && !(*options.frequency >= 1e3 && math::inRange(*options.frequency))) {
    return invalidInput("frequency", "is under 1,000: is it in hertz?");
  }
  if (options.heights == Heights::AboveGround) {
    from.z += *heightAt(withoutZ(from));
    to.z += *heightAt(withoutZ(to));
    if (std::isnan(from.z + to.z)) return std::optional<Clearance>();
  }
  SightWalk walk(*this, from, to, options.refraction);
  if (!walk.exists()) return invalidInput("the link", "joins opposite points of the earth");

  ClearanceSearch search(*this, options.frequency ? speedOfLight / *options.frequency : 0, walk.length());
  while (walk.nextStep()) {
    search.along(search.pointAt(withoutZ(walk.from), walk.fromHeight, walk.from.z * walk.length()),
                 search.pointAt(withoutZ(walk.to), walk.toHeight, walk.to.z * walk.length()));
  }
  return search.result();
}

}  // namespace raystroke::geo
