#include "raystroke/stroke.hpp"

#include "boundary.hpp"
#include "raystroke/offset.hpp"

namespace raystroke::bindings {

namespace {

/// Copies a part out, and returns false where it had no room.
EMSCRIPTEN_DECLARE_VAL_TYPE(PartReceiver);

const PartReceiver* receiver = nullptr;

void takePart(Triangles& part) {
  const emscripten::val borrowed(&part, emscripten::allow_raw_pointers());
  if (!(*receiver)(borrowed).as<bool>()) throw std::bad_alloc();
}

Result<Triangles> strokeLines(const Lines& lines, const StrokeOptions& options,
                              const PartReceiver& partReceiver) {
  receiver = &partReceiver;
  return stroke(lines, options, partReceiver.isUndefined() ? nullptr : takePart);
}

Result<Polylines> offsetLines(const Lines& lines, double distance, const OutlineOptions& options) {
  return offset(lines, distance, options);
}

}  // namespace

EMSCRIPTEN_BINDINGS(stroke) {
  using namespace emscripten;

  enum_<Overlap>("Overlap")
      .value("allow", Overlap::Allow)
      .value("oncePerLine", Overlap::OncePerLine)
      .value("once", Overlap::Once);
  value_object<StrokeOptions>("StrokeOptions")
      .field("width", &StrokeOptions::width)
      .field("widths", &StrokeOptions::widths)
      .field("join", &StrokeOptions::join)
      .field("cap", &StrokeOptions::cap)
      .field("miterLimit", &StrokeOptions::miterLimit)
      .field("closed", &StrokeOptions::closed)
      .field("tolerance", &StrokeOptions::tolerance)
      .field("dash", &StrokeOptions::dash)
      .field("dashOffset", &StrokeOptions::dashOffset)
      .field("overlap", &StrokeOptions::overlap)
      .field("colors", &StrokeOptions::colors)
      .field("distances", &StrokeOptions::distances)
      .field("normals", &StrokeOptions::normals)
      .field("precision", &StrokeOptions::precision);
  register_type<PartReceiver>("((part: Triangles) => boolean) | undefined");

  function("stroke", guarded<strokeLines>);
  function("offset", guarded<offsetLines>);
}

}  // namespace raystroke::bindings
