#pragma once

#include <cstdint>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::recipes {

struct Strip {
  Array<Vec2> positions;
  Array<std::uint32_t> indices;
  /// For each vertex, the input point whose colour and z it takes.
  Array<std::uint32_t> sources;

  std::uint32_t addVertex(Vec2 position, std::size_t source) {
    positions.push_back(position);
    sources.push_back(static_cast<std::uint32_t>(source));
    return static_cast<std::uint32_t>(positions.size() - 1);
  }

  void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    for (const std::uint32_t vertex : {a, b, c}) indices.push_back(vertex);
  }

  /// Joins two pairs of vertices, each a left one followed by a right one.
  void addQuad(std::uint32_t from, std::uint32_t to) {
    addTriangle(from, from + 1, to + 1);
    addTriangle(from, to + 1, to);
  }
};

/// Two vertices for each point, pushed out along the bisector. They are not finite where the line reverses
/// or a point repeats.
Strip miterStrip(std::span<const Vec2> points, double halfWidth);

/// For each segment a quad and two round ends, which overlap those of the next.
Strip segmentCapsules(std::span<const Vec2> points, double halfWidth);

}  // namespace raystroke::recipes
