#include "raystroke/geo_buffer.hpp"

#include "boundary.hpp"

namespace raystroke::bindings {

namespace {

Result<Polygons> geoBuffer(const geo::Features& features, double radius, const BufferOptions& options,
                           double steps, const geo::EarthOptions& earth) {
  return geo::buffer(features, radius, options, steps, earth);
}

}  // namespace

EMSCRIPTEN_BINDINGS(geo_buffer) {
  using namespace emscripten;

  enum_<geo::PathKind>("PathKind")
      .value("line", geo::PathKind::Line)
      .value("shell", geo::PathKind::Shell)
      .value("hole", geo::PathKind::Hole);
  bindSpan<const geo::PathKind>("PathKindInput");
  value_object<geo::Features>("Features")
      .field("paths", &geo::Features::paths)
      .field("kinds", &geo::Features::kinds)
      .field("offsets", &geo::Features::offsets);

  enum_<geo::EarthModel>("EarthModel")
      .value("sphere", geo::EarthModel::Sphere)
      .value("wgs84", geo::EarthModel::Wgs84);
  enum_<geo::Edges>("Edges").value("straight", geo::Edges::Straight).value("geodesic", geo::Edges::Geodesic);
  register_optional<geo::Edges>();
  value_object<geo::EarthOptions>("EarthOptions")
      .field("earth", &geo::EarthOptions::earth)
      .field("edges", &geo::EarthOptions::edges);

  function("geoBuffer", guarded<geoBuffer>);
}

}  // namespace raystroke::bindings
