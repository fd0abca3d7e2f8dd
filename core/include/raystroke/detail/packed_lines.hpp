#pragma once

#include <cstdint>

#include "raystroke/detail/ranges.hpp"
#include "raystroke/lines.hpp"

namespace raystroke::detail {

/// A caller's vector as Lines. One line of doubles is viewed in place; anything else is copied.
class PackedLines {
 public:
  template <LineRange Range>
  explicit PackedLines(const Range& range) {
    if constexpr (PointRange<Range>) {
      view_ = {coordsOf(range), {}, strideOf<Range>};
    } else if constexpr (RangeOf<Range, double>) {
      view_.coords = {std::data(range), std::size(range)};
    } else if constexpr (RangeOf<Range, float>) {
      for (const float number : range) coords_.push_back(number);
      view_.coords = coords_;
    } else {
      constexpr std::uint32_t stride = strideOf<ItemOf<Range>>;
      offsets_.push_back(0);
      for (const auto& line : range) {
        coords_.append(coordsOf(line));
        offsets_.push_back(static_cast<std::uint32_t>(coords_.size() / stride));
      }
      view_ = {coords_, offsets_, stride};
    }
  }
  PackedLines(const PackedLines&) = delete;
  PackedLines& operator=(const PackedLines&) = delete;

  const Lines& view() const { return view_; }

 private:
  Array<double> coords_;
  Array<std::uint32_t> offsets_;
  Lines view_;
};

}  // namespace raystroke::detail
