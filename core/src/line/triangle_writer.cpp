#include "line/triangle_writer.hpp"

namespace raystroke::line {

namespace {

template <class Real>
void append(Array<Real>& array, Vec2 value) {
  Real* slot = array.extend(2);
  slot[0] = Real(value.x);
  slot[1] = Real(value.y);
}

}  // namespace

void TriangleWriter::reserve(std::size_t vertices, std::size_t triangles) {
  triangles_.indices.reserve(3 * triangles);
  float64_ ? triangles_.positions64.reserve(2 * vertices) : triangles_.positions.reserve(2 * vertices);
  if (z_) triangles_.z.reserve(vertices);
  if (colors_) triangles_.colors.reserve(4 * vertices);
  if (distances_) triangles_.distances.reserve(vertices);
  if (normals_) triangles_.normals.reserve(2 * vertices);
}

Vertex TriangleWriter::vertex(Vec2 position, const Station& attributes, Vec2 normal) {
  const auto vertex = Vertex(triangles_.vertexCount());
  float64_ ? append(triangles_.positions64, position) : append(triangles_.positions, position);
  if (z_) triangles_.z.push_back(float(attributes.z));
  if (distances_) triangles_.distances.push_back(float(attributes.distance));
  if (normals_) append(triangles_.normals, normal);
  if (colors_) {
    const auto rounded = __builtin_convertvector(attributes.color + 0.5F, simd::I32x4);
    std::uint8_t* color = triangles_.colors.extend(4);
    for (int channel = 0; channel < 4; ++channel) color[channel] = rounded[channel];
  }
  return vertex;
}

void TriangleWriter::triangle(Vertex a, Vertex b, Vertex c) {
  if (a == b || b == c || c == a) return;
  Vertex* corners = triangles_.indices.extend(3);
  corners[0] = a;
  corners[1] = b;
  corners[2] = c;
}

}  // namespace raystroke::line
