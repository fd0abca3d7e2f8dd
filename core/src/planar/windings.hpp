#pragma once

#include <cstdint>

#include "raystroke/array.hpp"

namespace raystroke::planar {

/// How the windings round a face decide its label.
enum class Rule : std::uint8_t {
  /// These two treat all labels but 0 alike. An edge that stays keeps its label, now on its inner side.
  NonZero,
  Positive,
  /// Each label is a layer with a winding number of its own; the highest that is positive wins.
  TopLayer,
};

/// A winding number or, for Rule::TopLayer, the index of a list of them. Either way 0 is nothing.
using Winding = std::int32_t;

/// The arithmetic of windings under one rule.
class Windings {
 public:
  void reset(Rule rule);
  bool layered() const { return rule_ == Rule::TopLayer; }
  std::size_t cellCount() const { return cells_.size(); }

  /// What is gained by stepping from one label to the other.
  Winding windingDelta(std::uint32_t from, std::uint32_t to) {
    return layered() ? layerDelta(from, to) : int(to != 0) - int(from != 0);
  }

  Winding add(Winding a, Winding b) { return layered() ? addLayers(a, b) : a + b; }

  std::uint32_t label(Winding winding) const {
    return layered() ? topLayer(winding) : rule_ == Rule::Positive ? winding > 0 : winding != 0;
  }

 private:
  /// Lists run from the highest layer down, hold no zero counts, and share their tails.
  struct Cell {
    std::uint32_t layer;
    std::int32_t count;
    Winding next;
  };

  Winding prepend(std::uint32_t layer, std::int32_t count, Winding rest);
  Winding layerDelta(std::uint32_t from, std::uint32_t to);
  Winding addLayers(Winding a, Winding b);
  std::uint32_t topLayer(Winding winding) const;

  Rule rule_ = Rule::Positive;
  Array<Cell> cells_;
};

}  // namespace raystroke::planar
