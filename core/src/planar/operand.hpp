#pragma once

#include "planar/overlay.hpp"
#include "raystroke/overlay.hpp"

namespace raystroke::planar {

/// Resolved regions, which together stand for their union.
class Operand final : public Shapes {
 public:
  void clear();
  void add(const Graph& region);
  /// Replaces the regions with their union, which is the overlay's result too.
  bool dissolve(Overlay& overlay);

  const Graph& graph() const { return graph_; }
  std::size_t count() const override { return starts_.size() - 1; }
  void draw(std::size_t first, std::size_t last, Graph& graph) const override;

 private:
  struct Start {
    std::uint32_t point, edge;
  };

  Graph graph_;
  Array<Start> starts_{{0, 0}};
};

/// The rule for an operation other than a union.
Rule ruleOf(Operation operation);

/// Leaves the answer as the overlay's result. It may dissolve the operands, or add `b` to `a`.
bool combine(Operand& a, Operand& b, Operation operation, Overlay& overlay);

}  // namespace raystroke::planar
