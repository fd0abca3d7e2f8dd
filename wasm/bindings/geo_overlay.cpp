#include "raystroke/geo_overlay.hpp"

#include "boundary.hpp"

namespace raystroke::bindings {

EMSCRIPTEN_BINDINGS(geo_overlay) {
  using namespace emscripten;

  class_<geo::Clipped>("Clipped")
      .property("polygons", &geo::Clipped::polygons, return_value_policy::reference())
      .property("lines", &geo::Clipped::lines, return_value_policy::reference());

  function("geoOverlay", guarded<geo::overlay>);
  function("geoClip", guarded<geo::clip>);
  function("geoArea", guarded<geo::totalArea>);
  function("geoLength", guarded<geo::totalLength>);
  function("geoOffset", guarded<geo::offset>);
}

}  // namespace raystroke::bindings
