#pragma once

#include <cstdint>
#include <utility>

#include "stroke/path.hpp"

namespace raystroke::detail::stroke {

using Vertex = std::uint32_t;

inline void storePair(double* to, simd::F64x2 first, simd::F64x2 second) {
  simd::store(to, first);
  simd::store(to + 2, second);
}

inline void storePair(float* to, simd::F64x2 first, simd::F64x2 second) {
#if defined(__wasm_simd128__)
  // Left to itself, the compiler converts lane by lane.
  simd::store(to, wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(v128_t(first)),
                                     wasm_f32x4_demote_f64x2_zero(v128_t(second)), 0, 2));
#else
  simd::store(to, simd::F32x4{float(first[0]), float(first[1]), float(second[0]), float(second[1])});
#endif
}

/// Appends to a result, in its precision and with the attributes that were asked for. Until finish(), the
/// result's arrays are as long as the room in them.
class TriangleWriter {
 public:
  /// A point of a centre line, relative to the origin.
  struct Center {
    simd::F64x2 point;
    double radius;
    float z, distance;
    std::uint32_t color;
  };

  /// Where the next vertex's attributes go; null for those that were not asked for.
  struct Attributes {
    float *z, *distances, *normals;
    std::uint32_t* colors;
  };

  TriangleWriter(Triangles& triangles, const Lines& lines, const StrokeOptions& options,
                 TakePart takePart = nullptr);

  /// Whether any attribute differs between the vertices of one line.
  static bool variesAlongLines(const Lines& lines, const StrokeOptions& options) {
    return lines.stride == 3 || !options.colors.empty() || options.distances || options.normals;
  }
  bool isFloat64() const { return float64_; }
  Vec2 origin() const { return triangles_.origin; }
  Vertex nextVertex() const { return Vertex(takenVertices_ + vertexCount_); }
  std::size_t indicesWritten() const { return takenIndices_ + indexCount_; }

  /// May hand on what is written so far.
  void makeRoom(std::size_t vertices, std::size_t indices) {
    if (vertexCount_ + vertices > vertexRoom_ || indexCount_ + indices > triangles_.indices.size())
        [[unlikely]] {
      grow(vertices, indices);
    }
  }
  void finish();

  /// That many half widths from a point of the centre line, and with its attributes.
  Vertex vertex(const Center& center, Vec2 normal);
  /// Joins `apex` to each edge of `rim`, leaving out triangles that name a vertex twice.
  template <std::size_t Count>
  void fan(Vertex apex, const Vertex (&rim)[Count]);

  // For a loop that writes vertices and indices itself, after makeRoom().
  float* nextPosition(float /*type*/) { return triangles_.positions.data() + 2 * vertexCount_; }
  double* nextPosition(double /*type*/) { return triangles_.positions64.data() + 2 * vertexCount_; }
  Vertex* nextIndex() { return triangles_.indices.data() + indexCount_; }
  Attributes nextAttributes();
  void advance(std::size_t vertices, std::size_t indices) {
    vertexCount_ += vertices;
    indexCount_ += indices;
  }

  // For a result whose positions and indices are there already.
  void resizeAttributes(std::size_t vertices);
  void setAttributes(std::size_t vertex, const Station& station);

 private:
  void grow(std::size_t vertices, std::size_t indices);
  void resize(std::size_t vertices, std::size_t indices);

  Triangles& triangles_;
  TakePart takePart_;
  bool float64_, z_, colors_, distances_, normals_;
  std::size_t vertexCount_ = 0, indexCount_ = 0, vertexRoom_ = 0;
  std::size_t takenVertices_ = 0, takenIndices_ = 0;
};

inline TriangleWriter::Attributes TriangleWriter::nextAttributes() {
  return {z_ ? triangles_.z.data() + vertexCount_ : nullptr,
          distances_ ? triangles_.distances.data() + vertexCount_ : nullptr,
          normals_ ? triangles_.normals.data() + 2 * vertexCount_ : nullptr,
          colors_ ? reinterpret_cast<std::uint32_t*>(triangles_.colors.data()) + vertexCount_ : nullptr};
}

inline Vertex TriangleWriter::vertex(const Center& center, Vec2 normal) {
  makeRoom(2, 0);
  const simd::F64x2 unit{normal.x, normal.y};
  const simd::F64x2 position = center.point + unit * center.radius;
  float64_ ? storePair(nextPosition(double{}), position, position)
           : storePair(nextPosition(float{}), position, position);
  const Attributes to = nextAttributes();
  if (to.z) *to.z = center.z;
  if (to.distances) *to.distances = center.distance;
  if (to.normals) storePair(to.normals, unit, unit);
  if (to.colors) simd::store(to.colors, center.color);
  return Vertex(takenVertices_ + vertexCount_++);
}

template <std::size_t Count>
inline void TriangleWriter::fan(Vertex apex, const Vertex (&rim)[Count]) {
  makeRoom(0, 3 * Count);
  Vertex* const first = nextIndex();
  Vertex* index = first;
  for (std::size_t edge = 1; edge < Count; ++edge) {
    const Vertex from = rim[edge - 1];
    const Vertex to = rim[edge];
    index[0] = apex;
    index[1] = from;
    index[2] = to;
    if (from != to && from != apex && to != apex) index += 3;
  }
  indexCount_ += index - first;
}

}  // namespace raystroke::detail::stroke
