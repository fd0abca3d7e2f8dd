#include "raystroke/elevation.hpp"

#include "boundary.hpp"
#include "sight.hpp"

namespace raystroke::bindings {

namespace {

using geo::Elevation;
using geo::Profile;

/// Takes the heights out of the Grid.
Result<Elevation> createElevation(Grid& grid, geo::Projection projection) {
  return Elevation::create(std::move(grid), projection);
}

Result<double> heightAt(const Elevation& elevation, double longitude, double latitude) {
  return elevation.heightAt({longitude, latitude});
}

Result<Profile> profile(const Elevation& elevation, const Lines& lines) { return elevation.profile(lines); }

Failure lineOfSight(const Elevation& elevation, double refraction) {
  const auto [from, to] = readRecord<SightQuery>();
  return answerSight(elevation.lineOfSight(from, to, refraction));
}

struct ClearanceRecord {
  double least;
  Vec3 at;
  double distance, fresnel, complete;
};

ClearanceRecord clearanceRecord(const geo::Clearance& found) {
  return {found.least, found.at, found.distance, found.fresnel, double(found.complete)};
}

/// NaN stands for no frequency.
Result<bool> link(const Elevation& elevation, geo::Heights heights, double refraction, double frequency) {
  const auto [from, to] = readRecord<SightQuery>();
  const auto given = std::isnan(frequency) ? std::nullopt : std::optional(frequency);
  return answer(elevation.link(from, to, {heights, refraction, given}), clearanceRecord);
}

Result<bool> clearance(const Elevation& elevation, const Lines& route, geo::Heights heights, double radius) {
  return answer(elevation.clearance(route, heights, radius), clearanceRecord);
}

Result<bool> covers(const Elevation& elevation, double longitude, double latitude, double radius) {
  return elevation.covers({longitude, latitude}, radius);
}

Result<Polygons> viewshed(const Elevation& elevation, Vec3 eye, const ViewshedOptions& options,
                          double refraction) {
  return elevation.viewshed(eye, options, refraction);
}

}  // namespace

EMSCRIPTEN_BINDINGS(elevation) {
  using namespace emscripten;

  enum_<geo::Projection>("Projection")
      .value("geographic", geo::Projection::Geographic)
      .value("webMercator", geo::Projection::WebMercator);
  enum_<geo::Heights>("Heights")
      .value("ground", geo::Heights::AboveGround)
      .value("sea", geo::Heights::AboveSea);
  bindLayout("clearanceLayout", Field{"least", &ClearanceRecord::least}, Field{"at", &ClearanceRecord::at},
             Field{"distance", &ClearanceRecord::distance}, Field{"fresnel", &ClearanceRecord::fresnel},
             Field{"complete", &ClearanceRecord::complete});
  constant("standardRefraction", geo::standardRefraction);

  class_<Profile>("Profile")
      .property("points", arrayProperty<&Profile::points>)
      .property("distances", arrayProperty<&Profile::distances>)
      .property("ascent", &Profile::ascent)
      .property("descent", &Profile::descent);

  class_<Elevation>("Elevation")
      .class_function("create", guarded<createElevation>)
      .function("heightAt", guarded<heightAt>)
      .function("profile", guarded<profile>)
      .function("lineOfSight", guarded<lineOfSight>)
      .function("link", guarded<link>)
      .function("clearance", guarded<clearance>)
      .function("covers", guarded<covers>)
      .function("viewshed", guarded<viewshed>);
}

}  // namespace raystroke::bindings
