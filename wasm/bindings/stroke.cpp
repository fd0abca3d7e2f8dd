// A stroke may be one short line, so its arguments and its answer go through the scratch block.

#include "raystroke/stroke.hpp"

#include <cmath>

#include "boundary.hpp"
#include "raystroke/offset.hpp"
#include "raystroke/simplify.hpp"
#include "triangles.hpp"

namespace raystroke::bindings {

namespace {

/// Choices hold their enum's value. NaN stands for an option that was left out.
struct StrokeRequest {
  SpanRecord coords, offsets, widths, lineWidths, dash, colors, lineColors;
  double stride, width, join, cap, miterLimit, closed, tolerance, dashOffset, overlap, distances, normals,
      precision;
  Vec2 origin;

  Lines lines() const { return {coords.of<double>(), offsets.of<std::uint32_t>(), std::uint32_t(stride)}; }

  StrokeOptions options() const {
    return {.width = width,
            .widths = widths.of<double>(),
            .join = Join(int(join)),
            .cap = Cap(int(cap)),
            .miterLimit = miterLimit,
            .closed = std::isnan(closed) ? std::nullopt : std::optional(closed != 0),
            .tolerance = std::isnan(tolerance) ? std::nullopt : std::optional(tolerance),
            .dash = dash.of<double>(),
            .dashOffset = dashOffset,
            .overlap = Overlap(int(overlap)),
            .colors = colors.of<std::uint8_t>(),
            .distances = distances != 0,
            .normals = normals != 0,
            .precision = Precision(int(precision)),
            .lineWidths = lineWidths.of<double>(),
            .lineColors = lineColors.of<std::uint8_t>(),
            .origin = std::isnan(origin.x) ? std::nullopt : std::optional(origin)};
  }
};

/// Copies out the part that the scratch block describes, and returns false where it had no room.
EMSCRIPTEN_DECLARE_VAL_TYPE(PartReceiver);

const PartReceiver* receiver = nullptr;

void takePart(Triangles& part) {
  describeTriangles(part);
  if (!(*receiver)().as<bool>()) throw std::bad_alloc();
}

Failure strokeWhole() {
  const auto request = readRecord<StrokeRequest>();
  return holdTriangles(stroke(request.lines(), request.options()));
}

Failure strokeInParts(const PartReceiver& partReceiver) {
  receiver = &partReceiver;
  const auto request = readRecord<StrokeRequest>();
  return holdTriangles(stroke(request.lines(), request.options(), takePart));
}

Result<Polylines> offsetLines(const Lines& lines, double distance, const OutlineOptions& options) {
  return offset(lines, distance, options);
}

Result<Polylines> simplifyLines(const Lines& lines, double tolerance) { return simplify(lines, tolerance); }

}  // namespace

EMSCRIPTEN_BINDINGS(stroke) {
  using namespace emscripten;

  enum_<Overlap>("Overlap")
      .value("allow", Overlap::Allow)
      .value("oncePerLine", Overlap::OncePerLine)
      .value("once", Overlap::Once);
  bindLayout("strokeLayout", Field{"coords", &StrokeRequest::coords},
             Field{"offsets", &StrokeRequest::offsets}, Field{"widths", &StrokeRequest::widths},
             Field{"lineWidths", &StrokeRequest::lineWidths}, Field{"dash", &StrokeRequest::dash},
             Field{"colors", &StrokeRequest::colors}, Field{"lineColors", &StrokeRequest::lineColors},
             Field{"stride", &StrokeRequest::stride}, Field{"width", &StrokeRequest::width},
             Field{"join", &StrokeRequest::join}, Field{"cap", &StrokeRequest::cap},
             Field{"miterLimit", &StrokeRequest::miterLimit}, Field{"closed", &StrokeRequest::closed},
             Field{"tolerance", &StrokeRequest::tolerance}, Field{"dashOffset", &StrokeRequest::dashOffset},
             Field{"overlap", &StrokeRequest::overlap}, Field{"distances", &StrokeRequest::distances},
             Field{"normals", &StrokeRequest::normals}, Field{"precision", &StrokeRequest::precision},
             Field{"origin", &StrokeRequest::origin});
  register_type<PartReceiver>("() => boolean");

  function("stroke", guarded<strokeWhole>);
  function("strokeInParts", guarded<strokeInParts>);
  function("offset", guarded<offsetLines>);
  function("simplify", guarded<simplifyLines>);
}

}  // namespace raystroke::bindings
