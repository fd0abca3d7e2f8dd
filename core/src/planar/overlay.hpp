#pragma once

#include <cstddef>

#include "planar/graph.hpp"
#include "planar/plane_sweep.hpp"
#include "raystroke/result.hpp"

namespace raystroke::planar {

/// A sequence of shapes to unite. Any run of them must wind positively round just what it covers.
class Shapes {
 public:
  virtual std::size_t count() const = 0;
  virtual void draw(std::size_t first, std::size_t last, Graph& graph) const = 0;

 protected:
  ~Shapes() = default;
};

/// Turns rings that cross and overlap into a Region. It keeps its storage, so that many small jobs are cheap.
/// A call that returns false leaves no result.
class Overlay {
 public:
  /// Empties the input, for the caller to draw in.
  Graph& begin() {
    input_.clear();
    return input_;
  }

  /// False where the input crosses itself too often to be resolved at all.
  bool resolve(Rule rule);
  /// The same, but it soon gives up on input that has many more crossings than vertices.
  bool resolveIfSparse(Rule rule);

  /// Resolves the shapes together, or, where they overlap heavily, in parts and then the parts together.
  /// Only the parts' outlines then cross, which keeps the time near n log n however deep the overlap.
  bool unite(const Shapes& shapes, Rule rule) { return unite(shapes, 0, shapes.count(), rule); }

  const Region& result() { return sweep_.output(); }
  /// Whether no edges of the last input crossed, overlapped or were dropped.
  bool wasSimple() const { return wasSimple_; }

 private:
  bool sweepUntilNoded(PlaneSweep::Options options);
  bool suitsOneSweep(const Shapes& shapes, std::size_t first, std::size_t count, Rule rule);
  bool unite(const Shapes& shapes, std::size_t first, std::size_t last, Rule rule);

  Graph input_;
  PlaneSweep sweep_;
  bool wasSimple_ = true;
};

inline constexpr Error tooManyCrossings = limitExceeded("input", "crosses itself more than 50 million times");
inline constexpr Error tooManyVertices = limitExceeded("output", "would have more than 100 million vertices");

}  // namespace raystroke::planar
