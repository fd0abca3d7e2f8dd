#pragma once

#include <cstdint>

#include "geo/width.hpp"
#include "planar/centerlines.hpp"

namespace raystroke::geo {

/// Centre lines on the ground, without repeated points. Each vertex has a plane of its own, in which the
/// planar rules draw its join or cap; place() takes that plane to the ground with distances from the vertex
/// kept true.
class Track {
 public:
  struct Vertex {
    Vec2 place;
    /// The lengths of a degree here.
    Vec2 degree;
    /// Unit directions. The ends of a path have the one of their edge as both.
    Vec2 in, out;

    // The edge that leaves. At a pole it may start at another longitude than the vertex's.
    Fix start;
    Vec2 step;
    double length;
    bool isGeodesic;

    std::uint32_t path;

    /// The secant of the latitude, which bounds how fast the chart's scale changes.
    double steepness() const { return radiansPerDegree / degree.x; }
  };
  using Path = planar::Centerlines::Path;

  explicit Track(const Earth& earth) : earth_(earth) {}

  /// `shortEdges` keeps each edge straight in the plane of any vertex within reach.
  void reset(const Width& width, bool shortEdges);
  /// The points are unwrapped. A ring ends where it starts.
  void addPath(std::span<const Vec2> points, Edges edges, bool closed);

  std::span<const Vertex> vertices() const { return vertices_; }
  std::span<const Path> paths() const { return paths_; }
  const Width& width() const { return width_; }
  /// A run of edges no longer than this leaves the antipode of its start uncovered.
  double longestRun() const { return longestRun_; }
  /// At least the sum of the angles of all joins, in radians.
  double turning() const { return turning_; }

  /// The place at `radii` in a vertex's plane, and the other way round.
  Vec2 place(std::uint32_t vertex, Vec2 radii) const;
  Vec2 radiiTo(std::uint32_t vertex, Vec2 place) const;
  /// The place `right` radii to the right of the edge that leaves a vertex, at `share` of its length.
  Vec2 besideEdge(std::uint32_t vertex, double share, double right) const;

 private:
  /// Whether, as far as the outline reaches, a vertex's plane is the chart with its axes scaled.
  bool isFlat(const Vertex& vertex) const { return 2 * reach_ * reach_ * vertex.steepness() <= width_.gap; }
  void addEdge(Vec2 from, Vec2 to, bool isGeodesic, int depth);
  void addVertex(Vec2 place, Vec2 degree, Vec2 in);

  const Earth& earth_;
  Width width_{};
  double reach_ = 0, longestRun_ = 0, longestEdge_ = 0, turning_ = 0;
  bool shortEdges_ = false;
  Array<Vertex> vertices_;
  Array<Path> paths_;
};

}  // namespace raystroke::geo
