#pragma once

#include <cstdint>

#include "active_edges.hpp"
#include "crossing_queue.hpp"
#include "graph.hpp"
#include "point_order.hpp"
#include "windings.hpp"

namespace raystroke::planar {

/// One pass of a line over a graph, after Bentley and Ottmann (1979). It draws the edges that part faces of
/// different labels. The input edges are never bent, so every decision is exact; only the crossings that it
/// draws are rounded to the grid. The object keeps its storage from one pass to the next.
class PlaneSweep {
 public:
  struct Options {
    Rule rule;
    /// The pass gives up after this much work on crossings and overlaps, and so much more for each vertex.
    std::uint32_t work, workPerVertex;
    /// A crossing this close to an end of one of its edges moves there.
    double snapReach;
  };

  enum class Outcome : std::uint8_t {
    /// Nothing crossed and no edge was dropped, so the output keeps all the promises of a Region.
    Settled,
    /// The output is only a Graph: rounding may have made its edges cross.
    Redrawn,
    GaveUp,
  };

  Outcome run(const Graph& input, const Options& options, Region& output);

 private:
  struct Vertex {
    Vec2 point;
    /// The list of pending edges that start here.
    std::uint32_t firstEdge;
    /// The slot of an edge that ends here, or `none`.
    std::uint32_t arriving;
  };

  struct PendingEdge {
    std::uint32_t next, endVertex;
    Winding gain;
    std::uint32_t tag;
  };

  void load(const Graph& input);
  void addPending(std::uint32_t from, PendingEdge edge);

  bool passThrough(const Vertex& vertex);
  void visit(std::uint32_t vertex);
  void gatherLeaving(const Vertex& vertex);
  void place(std::uint32_t slot, Vec2 start, std::uint32_t id);

  void watch(std::uint32_t left, std::uint32_t right);
  void schedule(std::uint32_t left, std::uint32_t right);
  void takeCrossing(Vec2 nextVertex);
  void swapAt(std::uint32_t left, std::uint32_t right, Vec2 point);

  std::uint32_t addPoint(Vec2 point, std::uint32_t leftEdge);
  void finishDrawing(const ActiveEdge& edge, std::uint32_t point);
  void startDrawing(ActiveEdge& edge, std::uint32_t point, std::uint32_t left, std::uint32_t right);

  PointOrder order_;
  Array<std::uint32_t> vertexOfPoint_;
  Array<Vertex> vertices_;
  Array<PendingEdge> pending_;
  Array<std::uint32_t> leaving_;
  ActiveEdges active_;
  CrossingQueue crossings_;
  Windings windings_;

  Region* output_ = nullptr;
  double snapReach_ = 0;
  std::uint64_t work_ = 0;
  bool settled_ = true;
};

}  // namespace raystroke::planar
