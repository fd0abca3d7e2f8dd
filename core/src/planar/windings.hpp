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
  /// These three take two operands, labelled `firstOperand` and 1. Each fills where it winds positively.
  Both,
  FirstOnly,
  EitherAlone,
};

/// The two winding numbers share one Winding, so each must stay below half of this.
inline constexpr std::uint32_t firstOperand = 1 << 16;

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
    if (rule_ < Rule::TopLayer) return int(to != 0) - int(from != 0);
    return layered() ? layerDelta(from, to) : int(to) - int(from);
  }

  Winding add(Winding a, Winding b) { return layered() ? addLayers(a, b) : a + b; }

  std::uint32_t label(Winding winding) const {
    if (rule_ == Rule::Positive) return winding > 0;
    if (rule_ == Rule::NonZero) return winding != 0;
    if (layered()) return topLayer(winding);
    const bool inFirst = winding >= int(firstOperand / 2);
    const bool inSecond = std::int16_t(winding) > 0;
    return rule_ == Rule::EitherAlone ? inFirst != inSecond : inFirst && inSecond == (rule_ == Rule::Both);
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
