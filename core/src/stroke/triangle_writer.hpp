#pragma once

#include <cstdint>
#include <span>

#include "stroke/path.hpp"

namespace raystroke::detail::stroke {

using Vertex = std::uint32_t;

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

  /// `normal` half widths away from the station.
  Vertex vertex(const Station& station, Vec2 normal) { return vertex(station, normal, station); }
  Vertex vertex(const Station& station, Vec2 normal, const Station& attributes);
  /// Joins `apex` to each edge of `rim`, leaving out triangles that name a vertex twice.
  void fan(Vertex apex, std::span<const Vertex> rim);
  void triangle(Vertex a, Vertex b, Vertex c) {
    const Vertex rim[] = {b, c};
    fan(a, rim);
  }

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
  void setAttributes(std::size_t vertex, const Station& station, Vec2 normal);

 private:
  void grow(std::size_t vertices, std::size_t indices);
  void resize(std::size_t vertices, std::size_t indices);
  void fillFlatColor();

  Triangles& triangles_;
  TakePart takePart_;
  bool float64_, z_, colors_, distances_, normals_;
  std::size_t vertexCount_ = 0, indexCount_ = 0, vertexRoom_ = 0;
  std::size_t takenVertices_ = 0, takenIndices_ = 0;
  const std::uint8_t* flatColor_ = nullptr;
  /// The first vertex that is still to get the flat colour.
  std::size_t firstUncolored_ = 0;
};

}  // namespace raystroke::detail::stroke
