#include "geo/elevation_model.hpp"
#include "geo/great_circle_walk.hpp"
#include "math/vec2.hpp"
#include "raystroke/limits.hpp"
#include "terrain/section.hpp"

namespace raystroke::geo {

using math::withoutZ;

namespace {

/// In metres. A straight step of this length strays from the great circle by about 1 cm.
constexpr double profileStep = 600;

constexpr const char* noShorterArc = "joins opposite points of the earth; add a point between them";

class ProfileWriter {
 public:
  explicit ProfileWriter(const Elevation& elevation) : elevation_(elevation) {}

  void startLine(Vec2 lngLat) {
    previousHeight_ = terrain::noGround;
    addInput(lngLat, arcStart_);
  }

  /// Adds all but the start of the arc.
  void follow(GreatCircleWalk& walk, Vec2 end) {
    const Terrain& terrain = elevation_.terrain();
    const terrain::Ground ground(terrain);
    double lastGroundFraction = 0;
    bool overVoid = false;
    // A void between two points with heights gets a point of its own, so that a chart breaks there.
    const auto markVoid = [&](double fraction) {
      const double middle = (lastGroundFraction + fraction) / 2;
      if (!std::isnan(previousHeight_))
        add(walk.lngLatAt(middle), terrain::noGround, arcStart_ + middle * walk.length());
    };

    while (walk.next()) {
      const Vec2 from = ground.toGrid(withoutZ(walk.from));
      const Vec2 span = ground.toGrid(withoutZ(walk.to)) - from;
      const auto fractionAt = [&](Vec3 point) {
        const double part =
            span == Vec2{} ? 1 : std::clamp(dot(withoutZ(point) - from, span) / dot(span, span), 0.0, 1.0);
        return walk.from.z + part * (walk.to.z - walk.from.z);
      };
      const auto addGridPoint = [&](Vec3 point) {
        lastGroundFraction = fractionAt(point);
        add(elevation_.lngLatOf(withoutZ(point)), point.z, arcStart_ + lastGroundFraction * walk.length());
      };
      for (terrain::Section section(terrain, from, ground.toGrid(withoutZ(walk.to))); section.next();) {
        if (section.onGround()) {
          if (overVoid) {
            markVoid(fractionAt(section.from()));
            addGridPoint(section.from());
          }
          if (!section.isLast() || walk.to.z < 1) addGridPoint(section.to());
        }
        overVoid = !section.onGround();
      }
    }
    if (overVoid && !std::isnan(*elevation_.heightAt(end))) markVoid(1);
    arcStart_ += walk.length();
    addInput(end, arcStart_);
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
  /// The distance along the profile at which the current arc starts.
  double arcStart_ = 0;
  double previousHeight_ = terrain::noGround;
};

}  // namespace

Result<Profile> Elevation::profile(const Lines& lines) const {
  if (const Failure failure = validate(lines)) return *failure;
  ProfileWriter writer(*this);
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) {
      const Vec2 point = lines.point(index);
      if (const Failure failure = checkLngLat(point, ""))
        return invalidInput("point", failure->problem, index);
      if (index == lines.begin(line)) {
        writer.startLine(point);
      } else if (point != lines.point(index - 1)) {
        GreatCircleWalk walk(*this, lines.point(index - 1), point, profileStep);
        if (!walk.exists()) return invalidInput("line", noShorterArc);
        writer.follow(walk, point);
      }
      if (writer.profile.points.size() > limits::points / 5) {
        return limitExceeded("line", "would have a profile of more than 10,000,000 points");
      }
    }
  }
  return std::move(writer.profile);
}

}  // namespace raystroke::geo
