#pragma once

#include <cstdint>

#include "planar/ear_clipper.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::planar {

/// Triangulates regions in linear time, by the monotone method of Garey, Johnson, Preparata and Tarjan
/// (1978). Every point of a region is a corner of the triangles round it, and no triangle is flat.
class Triangulator {
 public:
  /// With `labels`, faces are layers that share no vertices, and each vertex's label is appended there.
  Triangulator(const Grid& grid, Precision precision, Array<std::uint32_t>* labels = nullptr);

  /// Makes room for about so many more.
  void expect(std::size_t vertices);
  /// Adds a region's triangles as one range. False where that passes the limit on vertices.
  bool add(const Region& region);
  /// The same for one ring that winds either way, without a sweep. False, with nothing added, unless the ring
  /// is small and simple.
  bool addIfSimple(const Lines& rings, std::size_t ring);
  /// The same for an outline, which must be one ring and wind positively.
  bool addIfSimple(const Graph& outline);
  Triangles finish() { return std::move(triangles_); }

 private:
  struct Link {
    Vec2 point;
    std::uint32_t vertex;
    /// Indexed by End.
    std::uint32_t next[2];
  };

  /// The upper border of the triangles so far in the face between two edges: a chain from one to the other.
  struct Front {
    std::uint32_t ends[2];
    /// Its highest link, which any point further up in the face can see.
    std::uint32_t peak;
  };

  enum End : std::uint8_t { Left, Right };

  bool addEars();
  void visit(const Region& region, std::uint32_t point, std::span<const std::uint32_t> arriving,
             std::uint32_t firstLeaving, std::uint32_t lastLeaving);
  void useVertexFor(std::uint32_t label);
  void addVertices(std::span<const Vec2> points);
  std::uint32_t addLink(Vec2 point, std::uint32_t vertex);
  void extend(Front& front, End end);
  void release(std::uint32_t link);

  Grid grid_;
  Precision precision_;
  Array<std::uint32_t>* labels_;
  Triangles triangles_;
  std::uint32_t vertexCount_ = 0;

  EarClipper ears_;
  Array<Link> links_;
  /// Links that no front holds any more, chained by their first `next`.
  std::uint32_t freeLink_ = none;
  /// Per edge, for the face on its right.
  Array<Front> fronts_;
  /// The point being visited, and the label of its latest vertex: 0 before it has one.
  Vec2 point_{};
  std::uint32_t label_ = 0;
};

}  // namespace raystroke::planar
