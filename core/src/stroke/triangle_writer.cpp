#include "stroke/triangle_writer.hpp"

#include <algorithm>

namespace raystroke::detail::stroke {

TriangleWriter::TriangleWriter(Triangles& triangles, const Lines& lines, const StrokeOptions& options,
                               TakePart takePart)
    : triangles_(triangles),
      takePart_(takePart),
      float64_(options.precision == Precision::Float64),
      z_(lines.stride == 3),
      colors_(!options.colors.empty() || !options.lineColors.empty()),
      distances_(options.distances),
      normals_(options.normals) {}

void TriangleWriter::grow(std::size_t vertices, std::size_t indices) {
  // A part of this many indices, with its vertices, fits the second-level cache several times over.
  constexpr std::size_t partIndices = 16384;
  if (takePart_ && 2 * indexCount_ >= partIndices) {
    const std::size_t vertexRoom = vertexRoom_;
    const std::size_t indexRoom = triangles_.indices.size();
    finish();
    takePart_(triangles_);
    takenVertices_ += std::exchange(vertexCount_, 0);
    takenIndices_ += std::exchange(indexCount_, 0);
    return resize(std::max(vertices, vertexRoom), std::max(indices, indexRoom));
  }
  resize(std::max(vertexCount_ + vertexCount_ / 2 + vertices, partIndices / 2),
         std::max(indexCount_ + indexCount_ / 2 + indices, partIndices));
}

void TriangleWriter::finish() { resize(vertexCount_, indexCount_); }

void TriangleWriter::resize(std::size_t vertices, std::size_t indices) {
  vertexRoom_ = vertices;
  triangles_.indices.resize(indices);
  float64_ ? triangles_.positions64.resize(2 * vertices) : triangles_.positions.resize(2 * vertices);
  resizeAttributes(vertices);
}

void TriangleWriter::resizeAttributes(std::size_t vertices) {
  if (z_) triangles_.z.resize(vertices);
  if (colors_) triangles_.colors.resize(4 * vertices);
  if (distances_) triangles_.distances.resize(vertices);
  if (normals_) triangles_.normals.resize(2 * vertices);
}

void TriangleWriter::setAttributes(std::size_t vertex, const Station& station) {
  if (z_) triangles_.z[vertex] = float(station.z);
  if (distances_) triangles_.distances[vertex] = float(station.distance);
  if (colors_) simd::store(&triangles_.colors[4 * vertex], packed(station.color));
}

}  // namespace raystroke::detail::stroke
