#pragma once

#include <optional>

#include "geo/chart.hpp"
#include "geo/track.hpp"
#include "planar/graph.hpp"

namespace raystroke::geo {

/// Draws rings of an outline on the chart, corner by corner, with as many points between as the ground needs.
class RingTracer {
 public:
  explicit RingTracer(const Track& track) : track_(track) {}

  /// The way there is straight in the vertex's plane if the last corner had the same vertex, and else runs
  /// beside the edge between the two. A `hidden` way only has to stay inside the vertex's disc.
  void corner(std::uint32_t vertex, Vec2 radii, bool hidden = false);
  /// From now on, labels the way to each corner, and multiplies its radii by `scale`.
  void setStyle(std::uint32_t label, double scale) {
    label_ = label;
    scale_ = scale;
  }
  /// Adds the ring, cut at the antimeridian and closed along the poles. It must not be longer than a run.
  /// A loop round a closed path ends at `twin`, the other copy of the vertex that it began at.
  void close(planar::Graph& graph, std::optional<std::uint32_t> twin = {});

 private:
  struct Corner {
    std::uint32_t vertex;
    Vec2 radii;
  };
  /// A stretch beside an edge: shares of its length, and radii to its right.
  struct Side {
    std::uint32_t vertex;
    double from, to, fromRight, toRight;
  };

  void moveTo(std::uint32_t vertex, Vec2 radii, bool hidden);
  void followChord(Vec2 from, Vec2 to, Vec2 end, bool hidden, int depth);
  void followEdge(const Corner& to, Vec2 end);
  void followSide(const Side& side, Vec2 middle, Vec2 end, int depth);
  bool isParallelEnough(const Track::Vertex& edge, double right) const;
  bool staysNear(Vec2 from, Vec2 to, Vec2 place) const;

  const Track& track_;
  Array<Vec2> ring_;
  Array<std::uint32_t> labels_;
  std::uint32_t label_ = 1;
  double scale_ = 1;
  Corner first_{}, last_{};
};

}  // namespace raystroke::geo
