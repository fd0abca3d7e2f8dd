#include "raystroke/stroke.hpp"

#include <emscripten/em_js.h>

#include "lines.hpp"
#include "raystroke/offset.hpp"

// clang-format off
EM_JS(int, takePublishedPart, (), { return Module['takePart'](); })
// clang-format on

namespace raystroke::boundary {

namespace {

void takePart(Triangles& part) {
  publishTriangles(part);
  if (!takePublishedPart()) detail::failAllocation();
}

/// The style is in `scratch`, in the order that wasm/src/stroke/stroke.ts writes it.
Status strokeLines(Address lines, Address outlineAddress, int inParts) {
  const OutlineOptions outline = outlineAt(outlineAddress);
  const auto whole = [](int field) { return std::uint32_t(scratch[field]); };
  const StrokeOptions options{.width = scratch[0],
                              .widths = spanAt<const double>(whole(1), whole(2)),
                              .join = outline.join,
                              .cap = outline.cap,
                              .miterLimit = outline.miterLimit,
                              .closed = outline.closed,
                              .tolerance = outline.tolerance,
                              .dash = spanAt<const double>(whole(3), whole(4)),
                              .dashOffset = scratch[5],
                              .overlap = Overlap(whole(6)),
                              .colors = spanAt<const std::uint8_t>(whole(7), whole(8)),
                              .distances = scratch[9] != 0,
                              .normals = scratch[10] != 0,
                              .precision = Precision(whole(11))};
  Result<Triangles> triangles = stroke(linesAt(lines), options, inParts ? takePart : nullptr);
  return triangles ? publishTriangles(*triangles) : fail(triangles.error());
}

Status offsetLines(Address lines, Address outline, double distance) {
  Result<Polylines> polylines = offset(linesAt(lines), distance, outlineAt(outline));
  return polylines ? publishPolylines(*polylines) : fail(polylines.error());
}

}  // namespace

EMSCRIPTEN_BINDINGS(stroke) {
  bind<strokeLines>("stroke");
  bind<offsetLines>("offset");
}

}  // namespace raystroke::boundary
