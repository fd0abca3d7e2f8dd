#pragma once

#include "raystroke/lines.hpp"

namespace raystroke::planar {

/// Builds lines or rings point by point.
class Paths {
 public:
  void clear();
  void add(Vec2 point);
  /// Ends the path that add() has been growing, unless it is empty.
  void finish();
  /// Adds every path of `lines`, backwards if `reversed`.
  void append(const Lines& lines, bool reversed = false);

  bool empty() const { return coords_.empty(); }
  Vec2 last() const { return {coords_[coords_.size() - 2], coords_.back()}; }
  std::span<double> coords() { return coords_; }
  /// The finished paths.
  Lines view() const;

 private:
  Array<double> coords_;
  Array<std::uint32_t> offsets_{0};
};

/// Each line backwards, without z.
Polylines reversed(const Lines& lines);

/// Positive where the ring winds counter-clockwise.
double signedArea(const Lines& rings, std::size_t ring);

}  // namespace raystroke::planar
