#include "planar/windings.hpp"

namespace raystroke::planar {

void Windings::reset(Rule rule) {
  rule_ = rule;
  cells_.clear();
  if (layered()) cells_.push_back({0, 1, 0});
}

Winding Windings::prepend(std::uint32_t layer, std::int32_t count, Winding rest) {
  if (layer == 0) return rest;
  cells_.push_back({layer, count, rest});
  return Winding(cells_.size() - 1);
}

Winding Windings::layerDelta(std::uint32_t from, std::uint32_t to) {
  return from > to ? prepend(from, -1, prepend(to, 1, 0)) : prepend(to, 1, prepend(from, -1, 0));
}

Winding Windings::addLayers(Winding a, Winding b) {
  const auto first = Winding(cells_.size());
  while (a != 0 && b != 0) {
    if (cells_[a].layer < cells_[b].layer) std::swap(a, b);
    Cell sum = cells_[a];
    a = sum.next;
    if (sum.layer == cells_[b].layer) {
      sum.count += cells_[b].count;
      b = cells_[b].next;
    }
    if (sum.count != 0) prepend(sum.layer, sum.count, Winding(cells_.size() + 1));
  }
  if (first == Winding(cells_.size())) return a + b;
  cells_.back().next = a + b;
  return first;
}

std::uint32_t Windings::topLayer(Winding winding) const {
  while (cells_[winding].count < 0) winding = cells_[winding].next;
  return cells_[winding].layer;
}

}  // namespace raystroke::planar
