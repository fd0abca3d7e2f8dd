// The types of raystroke/lines.hpp, which strokes, buffers and drapes share.

#include "raystroke/lines.hpp"

#include "boundary.hpp"

namespace raystroke::bindings {

EMSCRIPTEN_BINDINGS(lines) {
  using namespace emscripten;

  value_object<Lines>("Lines")
      .field("coords", &Lines::coords)
      .field("offsets", &Lines::offsets)
      .field("stride", &Lines::stride);

  enum_<Join>("Join").value("miter", Join::Miter).value("bevel", Join::Bevel).value("round", Join::Round);
  enum_<Cap>("Cap").value("butt", Cap::Butt).value("square", Cap::Square).value("round", Cap::Round);
  enum_<Precision>("Precision").value("float32", Precision::Float32).value("float64", Precision::Float64);
  value_object<OutlineOptions>("OutlineOptions")
      .field("join", &OutlineOptions::join)
      .field("cap", &OutlineOptions::cap)
      .field("miterLimit", &OutlineOptions::miterLimit)
      .field("closed", &OutlineOptions::closed)
      .field("tolerance", &OutlineOptions::tolerance);

  class_<Polylines>("Polylines")
      .property("coords", arrayProperty<&Polylines::coords>)
      .property("offsets", arrayProperty<&Polylines::offsets>)
      .property("stride", &Polylines::stride)
      .property("ranges", arrayProperty<&Polylines::ranges>);
}

}  // namespace raystroke::bindings
