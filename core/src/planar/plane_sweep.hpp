#pragma once

#include <cstdint>

#include "planar/active_edges.hpp"
#include "planar/graph.hpp"
#include "planar/intersection_queue.hpp"
#include "planar/point_sorter.hpp"
#include "planar/windings.hpp"

namespace raystroke::planar {

/// One pass of a line over a graph, after Bentley and Ottmann (1979). It outputs the edges between faces of
/// different labels. The input edges are never bent, so every decision is exact; only the crossings that it
/// outputs are rounded to the grid. The object keeps its storage from one pass to the next.
class PlaneSweep {
 public:
  struct Options {
    Rule rule;
    /// The pass gives up after this much work on crossings and overlaps, and so much more for each vertex.
    std::uint32_t work, workPerVertex;
    /// A crossing this close to an end of one of its edges moves there.
    double snapDistance;
    /// Whether the input is the output of a pass, whose points are nearly in order.
    bool nearlySorted;
  };

  enum class Outcome : std::uint8_t {
    /// Nothing crossed and no edge was dropped, so the output is a valid Region.
    Noded,
    /// The output is only a Graph: rounding may have made its edges cross.
    Rounded,
    GaveUp,
  };

  Outcome run(const Graph& input, const Options& options);
  Region& output() { return output_; }
  /// How many crossings and overlaps the last pass met.
  std::uint64_t work() const { return work_; }

 private:
  /// An edge that waits at its lower end. The one with a vertex's own index heads that vertex's list, and has
  /// no `endVertex` if no edge starts there.
  struct PendingEdge {
    std::uint32_t next, endVertex;
    Winding windingDelta;
    std::uint32_t tag;
  };

  void load(const Graph& input, bool nearlySorted);
  Array<std::uint32_t> edgesByStrip(const Graph& input) const;
  void loadEdge(const Edge& edge);
  void addPending(std::uint32_t from, const PendingEdge& edge);

  bool passThrough(std::uint32_t vertex);
  void visit(std::uint32_t vertex);
  void sortLeavingEdges(std::uint32_t vertex);
  void place(std::uint32_t slot, Vec2 start, std::uint32_t id);

  void checkNeighbours(std::uint32_t left, std::uint32_t right);
  void schedule(std::uint32_t left, std::uint32_t right);
  void takeIntersection(std::uint32_t nextVertex);
  void swapAt(std::uint32_t left, std::uint32_t right);
  Vec2 roundedIntersection(const Segment& a, const Segment& b) const;

  std::uint32_t addPoint(Vec2 point, std::uint32_t leftEdge);
  void endOutputEdge(const ActiveEdge& edge, std::uint32_t point);
  void startOutputEdge(ActiveEdge& edge, std::uint32_t point, std::uint32_t left, std::uint32_t right);

  PointSorter sorter_;
  Vertices vertices_;
  /// Per vertex, the slot of an edge that ends there, or `none`.
  Array<std::uint32_t> arriving_;
  Array<PendingEdge> pending_;
  Array<std::uint32_t> leaving_;
  ActiveEdges active_;
  IntersectionQueue intersections_;
  Windings windings_;

  Region output_;
  double snapDistance_ = 0;
  std::uint64_t work_ = 0;
  bool noded_ = true;
};

}  // namespace raystroke::planar
