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
      .function("viewshed", guarded<viewshed>);
}

}  // namespace raystroke::bindings
