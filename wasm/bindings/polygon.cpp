#include "lines.hpp"
#include "polygons.hpp"

namespace raystroke::boundary {

namespace {

PolygonsView polygonsAt(Address rings, Address offsets, std::uint32_t offsetCount) {
  return {linesAt(rings), spanAt<const std::uint32_t>(offsets, offsetCount)};
}

/// An `offsets` of 0 means that the input is lines, not the rings of polygons.
Status bufferAny(Address lines, Address offsets, std::uint32_t offsetCount, double distance, Address outline,
                 int side, int dissolve) {
  const BufferOptions options{outlineAt(outline), BufferSide(side), dissolve != 0};
  return publishPolygons(offsets == 0 ? buffer(linesAt(lines), distance, options)
                                      : buffer(polygonsAt(lines, offsets, offsetCount), distance, options));
}

Status triangulatePolygons(Address rings, Address offsets, std::uint32_t offsetCount, int precision) {
  Result<Triangles> result = triangulate(polygonsAt(rings, offsets, offsetCount), Precision(precision));
  return result ? publishTriangles(*result) : fail(result.error());
}

}  // namespace

Status publishPolygons(Result<Polygons> result) {
  if (!result) return fail(result.error());
  publish(0, std::move(result->coords));
  publish(1, std::move(result->ringOffsets));
  publish(2, std::move(result->polygonOffsets));
  publish(3, std::move(result->ranges));
  return 0;
}

EMSCRIPTEN_BINDINGS(polygon) {
  bind<bufferAny>("buffer");
  bind<triangulatePolygons>("triangulate");
}

}  // namespace raystroke::boundary
