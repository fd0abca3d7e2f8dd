#include "triangles.hpp"

namespace raystroke::bindings {

namespace {

struct TrianglesRecord {
  Vec2 origin;
  /// `positions` is of whichever precision was asked for.
  SpanRecord positions, indices, ranges, z, colors, distances, normals;
};

Triangles held;

void dropTriangles() { held = {}; }

}  // namespace

void describeTriangles(const Triangles& triangles) {
  const auto positions = triangles.positions.empty() ? SpanRecord::to(triangles.positions64)
                                                     : SpanRecord::to(triangles.positions);
  writeRecord(TrianglesRecord{triangles.origin, positions, SpanRecord::to(triangles.indices),
                              SpanRecord::to(triangles.ranges), SpanRecord::to(triangles.z),
                              SpanRecord::to(triangles.colors), SpanRecord::to(triangles.distances),
                              SpanRecord::to(triangles.normals)});
}

Failure holdTriangles(Result<Triangles> result) {
  if (result.failed()) return result.error();
  held = *std::move(result);
  describeTriangles(held);
  return {};
}

EMSCRIPTEN_BINDINGS(triangles) {
  bindLayout("trianglesLayout", Field{"origin", &TrianglesRecord::origin},
             Field{"positions", &TrianglesRecord::positions}, Field{"indices", &TrianglesRecord::indices},
             Field{"ranges", &TrianglesRecord::ranges}, Field{"z", &TrianglesRecord::z},
             Field{"colors", &TrianglesRecord::colors}, Field{"distances", &TrianglesRecord::distances},
             Field{"normals", &TrianglesRecord::normals});
  emscripten::function("dropTriangles", &dropTriangles);
}

}  // namespace raystroke::bindings
