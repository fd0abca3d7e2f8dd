#pragma once

#include <span>

#include "raystroke/array.hpp"

namespace raystroke::planar {

/// The upper envelope of line segments over x from 0 to 1.
class Envelope {
 public:
  /// A segment from (x0, y0) to (x1, y1), with x0 below x1.
  struct Span {
    double x0, y0, x1, y1;

    double at(double x) const { return x == x1 ? y1 : y0 + (y1 - y0) * ((x - x0) / (x1 - x0)); }
    Span within(double from, double to) const { return {from, at(from), to, at(to)}; }
  };

  void reset(double floor);
  void add(const Span& segment);
  /// In order, and without gaps.
  std::span<const Span> spans() const { return spans_; }
  double lowest() const { return lowest_; }

 private:
  Array<Span> spans_, merged_;
  double lowest_ = 0;
};

}  // namespace raystroke::planar
