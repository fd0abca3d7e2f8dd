#include "raystroke/geo_buffer.hpp"

#include "lines.hpp"
#include "polygons.hpp"

namespace raystroke::geo {
namespace {

using namespace boundary;

Status geoBuffer(Address paths, Address kinds, Address offsets, std::uint32_t offsetCount, double radius,
                 Address outline, int side, double steps) {
  const Lines lines = linesAt(paths);
  const Features features{lines, spanAt<const PathKind>(kinds, lines.lineCount()),
                          spanAt<const std::uint32_t>(offsets, offsetCount)};
  return publishPolygons(buffer(features, radius, {outlineAt(outline), BufferSide(side)}, steps));
}

}  // namespace

EMSCRIPTEN_BINDINGS(geo_buffer) { bind<geoBuffer>("geoBuffer"); }

}  // namespace raystroke::geo
