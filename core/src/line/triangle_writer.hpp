#pragma once

#include <cstdint>

#include "line/path.hpp"

namespace raystroke::line {

using Vertex = std::uint32_t;

/// Appends to a result, in its precision and with the attributes that were asked for.
class TriangleWriter {
 public:
  TriangleWriter(Triangles& triangles, const StrokeOptions& options, bool withZ)
      : triangles_(triangles),
        float64_(options.precision == Precision::Float64),
        z_(withZ),
        colors_(!options.colors.empty()),
        distances_(options.distances),
        normals_(options.normals) {}

  Triangles& triangles() { return triangles_; }
  bool hasAttributes() const { return z_ || colors_ || distances_ || normals_; }
  bool hasNormals() const { return normals_; }

  /// Makes room for this many vertices and triangles in all, to save growing step by step.
  void reserve(std::size_t vertices, std::size_t triangles);

  /// `position` is relative to the result's origin.
  Vertex vertex(Vec2 position, const Station& attributes, Vec2 normal);

  /// `normal` half widths away from the station.
  Vertex vertex(const Station& station, Vec2 normal) {
    return vertex(positionOf(station, normal), station, normal);
  }
  Vec2 positionOf(const Station& station, Vec2 normal) const {
    return station.point - triangles_.origin + normal * station.radius;
  }

  /// Leaves out a triangle that names a vertex twice.
  void triangle(Vertex a, Vertex b, Vertex c);

 private:
  Triangles& triangles_;
  bool float64_, z_, colors_, distances_, normals_;
};

}  // namespace raystroke::line
