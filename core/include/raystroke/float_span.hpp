#pragma once

#include <cstddef>
#include <iterator>

#include "raystroke/detail/ranges.hpp"

namespace raystroke {

/// A view of floats or of doubles, so that neither has to be converted before a call.
class FloatSpan {
 public:
  template <detail::RangeOf<float, double> Range>
  FloatSpan(const Range& values) : FloatSpan(std::data(values), std::size(values)) {}
  FloatSpan(const float* values, std::size_t size) : values_(values), size_(size), single_(true) {}
  FloatSpan(const double* values, std::size_t size) : values_(values), size_(size), single_(false) {}

  std::size_t size() const { return size_; }
  bool single() const { return single_; }
  double operator[](std::size_t index) const {
    return single_ ? static_cast<const float*>(values_)[index] : static_cast<const double*>(values_)[index];
  }

 private:
  const void* values_;
  std::size_t size_;
  bool single_;
};

}  // namespace raystroke
