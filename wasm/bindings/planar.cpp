#include "boundary.hpp"
#include "raystroke/polygons.hpp"
#include "triangles.hpp"

namespace raystroke::bindings {

namespace {

template <class Input>
Result<Polygons> bufferOf(const Input& input, double distance, const BufferOptions& options) {
  return buffer(input, distance, options);
}

Failure triangulatePolygons(const PolygonsView& polygons, Precision precision) {
  return holdTriangles(triangulate(polygons, precision));
}

}  // namespace

EMSCRIPTEN_BINDINGS(planar) {
  using namespace emscripten;

  value_object<PolygonsView>("PolygonsView")
      .field("rings", &PolygonsView::rings)
      .field("polygonOffsets", &PolygonsView::polygonOffsets);
  class_<Polygons>("Polygons")
      .property("coords", arrayProperty<&Polygons::coords>)
      .property("ringOffsets", arrayProperty<&Polygons::ringOffsets>)
      .property("polygonOffsets", arrayProperty<&Polygons::polygonOffsets>)
      .property("ranges", arrayProperty<&Polygons::ranges>);

  enum_<BufferSide>("BufferSide")
      .value("both", BufferSide::Both)
      .value("left", BufferSide::Left)
      .value("right", BufferSide::Right);
  value_object<BufferOptions>("BufferOptions")
      .field("outline", &BufferOptions::outline)
      .field("side", &BufferOptions::side)
      .field("dissolve", &BufferOptions::dissolve);

  function("bufferLines", guarded<bufferOf<Lines>>);
  function("bufferPolygons", guarded<bufferOf<PolygonsView>>);
  function("taperedBuffer", guarded<taperedBuffer>);
  function("triangulate", guarded<triangulatePolygons>);
}

}  // namespace raystroke::bindings
