#include "planar/operand.hpp"

namespace raystroke::planar {

void Operand::clear() {
  graph_.clear();
  starts_.resize(1);
}

void Operand::add(const Graph& region) {
  graph_.append(region);
  starts_.push_back({std::uint32_t(graph_.points.size()), std::uint32_t(graph_.edges.size())});
}

bool Operand::dissolve(Overlay& overlay) {
  if (!overlay.unite(*this, Rule::Positive)) return false;
  clear();
  add(overlay.result());
  return true;
}

void Operand::draw(std::size_t first, std::size_t last, Graph& graph) const {
  const Start begin = starts_[first];
  const Start end = starts_[last];
  const auto shift = std::uint32_t(graph.points.size() - begin.point);
  graph.points.append({graph_.points.data() + begin.point, end.point - begin.point});
  Edge* copy = graph.edges.extend(end.edge - begin.edge);
  for (const Edge& edge : std::span(graph_.edges.data() + begin.edge, end.edge - begin.edge)) {
    *copy++ = {edge.from + shift, edge.to + shift, edge.left, edge.right};
  }
}

Rule ruleOf(Operation operation) {
  if (operation == Operation::Intersection) return Rule::Both;
  return operation == Operation::Difference ? Rule::FirstOnly : Rule::EitherAlone;
}

bool combine(Operand& a, Operand& b, Operation operation, Overlay& overlay) {
  if (operation == Operation::Union) {
    Graph region;
    for (std::size_t index = 0; index < b.count(); ++index) {
      region.clear();
      b.draw(index, index + 1, region);
      a.add(region);
    }
    return overlay.unite(a, Rule::Positive);
  }
  const auto drawBoth = [&] {
    Graph& both = overlay.begin();
    both.append(a.graph());
    both.relabel(firstOperand);
    both.append(b.graph());
    both.relabel(1, a.graph().edges.size());
  };
  // One sweep does it all, unless the polygons of an operand overlap heavily.
  if (a.count() < firstOperand / 2 && b.count() < firstOperand / 2) {
    drawBoth();
    if (overlay.resolveIfSparse(ruleOf(operation))) return true;
  }
  if (!a.dissolve(overlay) || !b.dissolve(overlay)) return false;
  drawBoth();
  return overlay.resolve(ruleOf(operation));
}

}  // namespace raystroke::planar
