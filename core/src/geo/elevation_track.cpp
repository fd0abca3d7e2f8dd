// The queries that follow a great circle: profiles and sight lines.

#include "geo/elevation_model.hpp"
#include "math/checks.hpp"
#include "terrain/section.hpp"

namespace raystroke::geo {

namespace {

/// In metres. A step of a sight line sags by 0.05 mm, and one of a profile strays by about 1 cm.
constexpr double sightStep = 50;
constexpr double profileStep = 600;
constexpr double mostSteps = 4095;

constexpr const char* noShorterArc = "joins opposite points of the earth; add a point between them";

Vec2 plan(Vec3 point) { return {point.x, point.y}; }

class ProfileWriter {
 public:
  explicit ProfileWriter(const Elevation& elevation) : elevation_(elevation) {}

  void startLine(Vec2 lngLat) {
    previousHeight_ = terrain::noGround;
    addInput(lngLat, start_);
  }

  /// Adds all but the start of the arc.
  void follow(Track& track, Vec2 end) {
    const Terrain& terrain = elevation_.terrain();
    const terrain::Ground ground(terrain);
    double leftGround = 0;
    bool overVoid = false;
    // A void between two points with heights gets a point of its own, so that a chart breaks there.
    const auto markVoid = [&](double fraction) {
      const double middle = (leftGround + fraction) / 2;
      if (!std::isnan(previousHeight_))
        add(track.lngLatAt(middle), terrain::noGround, start_ + middle * track.length());
    };

    while (track.next()) {
      const Vec2 from = ground.toGrid(plan(track.from));
      const Vec2 span = ground.toGrid(plan(track.to)) - from;
      const auto fractionAt = [&](Vec3 place) {
        const double part =
            span == Vec2{} ? 1 : std::clamp(dot(plan(place) - from, span) / dot(span, span), 0.0, 1.0);
        return track.from.z + part * (track.to.z - track.from.z);
      };
      const auto addPlace = [&](Vec3 place) {
        leftGround = fractionAt(place);
        add(elevation_.lngLatOf(plan(place)), place.z, start_ + leftGround * track.length());
      };
      for (terrain::Section section(terrain, from, ground.toGrid(plan(track.to))); section.next();) {
        if (section.onGround()) {
          if (overVoid) markVoid(fractionAt(section.from())), addPlace(section.from());
          if (!section.isLast() || track.to.z < 1) addPlace(section.to());
        }
        overVoid = !section.onGround();
      }
    }
    if (overVoid && !std::isnan(*elevation_.heightAt(end))) markVoid(1);
    start_ += track.length();
    addInput(end, start_);
  }

  Profile profile;

 private:
  void addInput(Vec2 lngLat, double distance) { add(lngLat, *elevation_.heightAt(lngLat), distance); }

  void add(Vec2 lngLat, double height, double distance) {
    if (height > previousHeight_) profile.ascent += height - previousHeight_;
    if (height < previousHeight_) profile.descent += previousHeight_ - height;
    previousHeight_ = height;
    profile.points.push_back({wrapLongitude(lngLat.x), lngLat.y, height});
    profile.distances.push_back(distance);
  }

  const Elevation& elevation_;
  double start_ = 0;
  double previousHeight_ = terrain::noGround;
};

}  // namespace

Track::Track(const Elevation& elevation, Vec2 start, Vec2 end, double stepLength)
    : elevation_(elevation), start_(start), end_(end), startUnit_(toUnit(start)) {
  const Vec3 endUnit = toUnit(end);
  const Vec3 toward = cross(cross(startUnit_, endUnit), startUnit_);
  const double sine = raystroke::length(toward);
  if (sine > 0) heading_ = toward / sine;
  angle_ = angleBetween(startUnit_, endUnit);
  exists_ = angle_ < 1 || sine > 1e-12;
  stepCount_ = int(std::min(length() / stepLength, mostSteps)) + 1;
  const Vec2 first = elevation.toPlane(start);
  to = {first.x, first.y, 0};
}

Vec2 Track::lngLatAt(double fraction) const {
  if (fraction == 1) return end_;
  const Vec2 turned = math::unitVector(fraction * angle_);
  const Vec2 lngLat = toLngLat(startUnit_ * turned.x + heading_ * turned.y);
  // A meridian may be the grid's edge, so stay exactly on it.
  return {start_.x == end_.x ? start_.x : lngLat.x, lngLat.y};
}

bool Track::next() {
  if (step_ == stepCount_) return false;
  from = to + Vec3{jump_, 0, 0};
  const double fraction = (step_ + 1.0) / stepCount_;
  const Vec2 place = elevation_.toPlane(lngLatAt(fraction));
  to = {place.x, place.y, fraction};

  if (jump_ == 0 && std::abs(to.x - from.x) > 180) {
    jump_ = to.x > from.x ? 360 : -360;
    const double seam = elevation_.middleLongitude() - jump_ / 2;
    const double span = to.x - jump_ - from.x;
    to = from + (to - from) * (span == 0 ? 0 : std::clamp((seam - from.x) / span, 0.0, 1 - 0x1p-30));
    to.x = seam;
  } else {
    jump_ = 0;
    ++step_;
  }
  return true;
}

Result<Profile> Elevation::profile(const Lines& lines) const {
  if (const Failure failure = validate(lines)) return *failure;
  ProfileWriter writer(*this);
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) {
      const Vec2 point = lines.point(index);
      if (const Failure failure = checkPlace(point, ""))
        return invalidInput("point", failure->problem, index);
      if (index == lines.begin(line)) {
        writer.startLine(point);
      } else if (point != lines.point(index - 1)) {
        Track track(*this, lines.point(index - 1), point, profileStep);
        if (!track.exists()) return invalidInput("line", noShorterArc);
        writer.follow(track, point);
      }
      if (writer.profile.points.size() > limits::points / 5) {
        return limitExceeded("line", "would have a profile of more than 10,000,000 points");
      }
    }
  }
  return std::move(writer.profile);
}

Result<Sight> Elevation::lineOfSight(Vec3 from, Vec3 to, double refraction) const {
  for (const Failure& failure :
       {checkPlace(plan(from), "from"), checkPlace(plan(to), "to"), checkRefraction(refraction)}) {
    if (failure) return *failure;
  }
  if (!math::inRange(from.z) || !math::inRange(to.z))
    return invalidInput(math::inRange(from.z) ? "to" : "from", "is out of range");
  const double startHeight = *heightAt(plan(from)) + from.z;
  const double endHeight = *heightAt(plan(to)) + to.z;
  if (std::isnan(startHeight + endHeight)) return Sight{Sight::Status::Unknown};
  Track track(*this, plan(from), plan(to), sightStep);
  if (!track.exists()) return invalidInput("the sight line", "joins opposite points of the earth");

  const SightSphere sphere(refraction);
  const Vec2 end = sphere.lift(track.length(), endHeight);
  const double slope = (end.y - startHeight) / std::max(end.x, 1e-9);
  Sight sight{Sight::Status::Visible};
  for (double height = startHeight; track.next();) {
    const double onLine = sphere.heightOnLine(track.to.z * track.length(), startHeight, slope);
    const double next = track.to.z == 1 ? endHeight : onLine;
    const Result<Sight> step =
        terrain_.lineOfSight({track.from.x, track.from.y, height}, {track.to.x, track.to.y, next});
    if (!step) return step;
    if (step->status == Sight::Status::Unknown) sight.status = step->status;
    if (step->status == Sight::Status::Blocked) {
      const double fraction = track.from.z + step->fraction * (track.to.z - track.from.z);
      const Vec2 place = track.lngLatAt(fraction);
      return Sight{step->status, {wrapLongitude(place.x), place.y, step->blockedAt.z}, fraction};
    }
    height = next;
  }
  return sight;
}

}  // namespace raystroke::geo
