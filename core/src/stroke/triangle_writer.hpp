#pragma once

#include <array>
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
  TriangleWriter(Triangles& triangles, const Lines& lines, const StrokeOptions& options,
                 TakePart takePart = nullptr);

  /// Whether any attribute differs between the vertices of one line.
  static bool variesAlongLines(const Lines& lines, const StrokeOptions& options) {
    return lines.stride == 3 || !options.colors.empty() || options.distances || options.normals;
  }
  bool hasNormals() const { return normals_; }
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

  /// A vertex for each normal, that many half widths away from the station and with its attributes. Keeps the
  /// first `count`, and returns the first.
  template <std::size_t Most>
  Vertex vertices(const Station& station, const std::array<Vec2, Most>& normals, std::size_t count = Most);
  Vertex vertex(const Station& station, Vec2 normal) { return vertices<2>(station, {normal, normal}, 1); }
  /// Gives one of the latest vertices the attributes of the place `share` of the way from `from` to `to`.
  void blend(Vertex vertex, const Station& from, const Station& to, double share);
  /// Joins `apex` to each edge of `rim`, leaving out triangles that name a vertex twice.
  template <std::size_t Count>
  void fan(Vertex apex, const Vertex (&rim)[Count]);
  void triangle(Vertex a, Vertex b, Vertex c) { fan(a, {b, c}); }

  // For a loop that writes positions and indices itself, after makeRoom().
  float* nextPosition(float /*type*/) { return triangles_.positions.data() + 2 * vertexCount_; }
  double* nextPosition(double /*type*/) { return triangles_.positions64.data() + 2 * vertexCount_; }
  Vertex* nextIndex() { return triangles_.indices.data() + indexCount_; }
  void advance(std::ptrdiff_t vertices, std::ptrdiff_t indices) {
    vertexCount_ += vertices;
    indexCount_ += indices;
  }

  /// Gives this colour to the vertices that such a loop adds from now on.
  void setFlatColor(const std::uint8_t* color);

  // For a result whose positions and indices are there already.
  void resizeAttributes(std::size_t vertices);
  void setAttributes(std::size_t vertex, const Station& station);

 private:
  void grow(std::size_t vertices, std::size_t indices);
  void resize(std::size_t vertices, std::size_t indices);
  void fillFlatColor();
  /// Four times over, as bytes.
  static simd::U32x4 packed(simd::F32x4 color);

  Triangles& triangles_;
  TakePart takePart_;
  bool float64_, z_, colors_, distances_, normals_;
  std::size_t vertexCount_ = 0, indexCount_ = 0, vertexRoom_ = 0;
  std::size_t takenVertices_ = 0, takenIndices_ = 0;
  const std::uint8_t* flatColor_ = nullptr;
  /// The first vertex that is still to get the flat colour.
  std::size_t firstUncolored_ = 0;
};

inline simd::U32x4 TriangleWriter::packed(simd::F32x4 color) {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  const auto bytes = Bytes(__builtin_convertvector(color + 0.5F, simd::I32x4));
  return simd::U32x4(
      __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12));
}

template <std::size_t Most>
inline Vertex TriangleWriter::vertices(const Station& station, const std::array<Vec2, Most>& normals,
                                       std::size_t count) {
  static_assert(Most % 2 == 0, "vertices are stored two at a time");
  // Attributes are stored four at a time.
  constexpr std::size_t room = (Most + 3) / 4 * 4;
  makeRoom(room, 0);
  const std::size_t first = std::exchange(vertexCount_, vertexCount_ + count);
  const auto storePairs = [&](auto* to, simd::F64x2 center, double radius) {
    const auto at = [&](Vec2 normal) { return center + simd::F64x2{normal.x, normal.y} * radius; };
    for (std::size_t each = 0; each < Most; each += 2)
      storePair(to + 2 * (first + each), at(normals[each]), at(normals[each + 1]));
  };
  const auto fill = [](auto* to, auto four) {
    for (std::size_t each = 0; each < room / 4; ++each)
      simd::store(to + each * sizeof four / sizeof *to, four);
  };
  const Vec2 center = station.point - triangles_.origin;
  if (float64_) {
    storePairs(triangles_.positions64.data(), simd::F64x2{center.x, center.y}, station.radius);
  } else {
    storePairs(triangles_.positions.data(), simd::F64x2{center.x, center.y}, station.radius);
  }
  if (normals_) storePairs(triangles_.normals.data(), simd::F64x2{}, 1);
  if (z_) fill(triangles_.z.data() + first, simd::splat(float(station.z)));
  if (distances_) fill(triangles_.distances.data() + first, simd::splat(float(station.distance)));
  if (colors_) fill(triangles_.colors.data() + 4 * first, packed(station.color));
  return Vertex(takenVertices_ + first);
}

inline void TriangleWriter::blend(Vertex vertex, const Station& from, const Station& to, double share) {
  const std::size_t slot = vertex - takenVertices_;
  if (z_) triangles_.z[slot] = float(from.z + (to.z - from.z) * share);
  if (distances_) triangles_.distances[slot] = float(from.distance + (to.distance - from.distance) * share);
  if (colors_)
    simd::store(&triangles_.colors[4 * slot], packed(from.color + (to.color - from.color) * float(share))[0]);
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
