#include "raystroke/geo_buffer.hpp"

#include "boundary.hpp"

namespace raystroke::bindings {

namespace {

Result<Polygons> geoBuffer(const geo::Features& features, double radius, const BufferOptions& options,
                           double steps) {
  return geo::buffer(features, radius, options, steps);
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

  function("geoBuffer", guarded<geoBuffer>);
}

}  // namespace raystroke::bindings
