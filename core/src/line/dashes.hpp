#pragma once

#include <cstddef>
#include <span>

#include "line/path.hpp"

namespace raystroke::line {

/// SVG's stroke-dasharray and stroke-dashoffset. Each line starts the pattern afresh.
class DashPattern {
 public:
  DashPattern(std::span<const double> lengths, double offset);

  /// A pattern of no length draws the whole line.
  bool solid() const { return period_ == 0; }
  /// How many dashes fall on a line of this length.
  double dashesOn(double length) const;

 private:
  friend class Dashes;

  /// Where each dash and each gap ends, within one period.
  Array<double> ends_;
  double period_ = 0;
  /// How far into the period a line starts, and the first dash that is not over by then.
  double phase_ = 0;
  std::size_t first_ = 0;
};

/// Cuts one path into dashes, in order along it.
class Dashes {
 public:
  Dashes(const DashPattern& pattern, const Path& path);

  /// False when there are no more.
  bool next(Path& dash);

 private:
  struct Interval {
    double from, to;
  };

  Interval interval(std::size_t dash) const;
  void append(Interval interval, Path& dash);

  const DashPattern& pattern_;
  const Path& path_;
  std::size_t dash_;
  std::size_t segment_ = 0;
  /// On a ring, the first dash waits for the last, as the two may meet.
  bool firstWaits_ = false;
};

}  // namespace raystroke::line
