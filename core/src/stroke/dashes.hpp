#pragma once

#include <cstddef>
#include <span>

#include "stroke/path.hpp"

namespace raystroke::detail::stroke {

/// SVG's stroke-dasharray and stroke-dashoffset. Each line starts the pattern afresh.
class DashPattern {
 public:
  DashPattern(std::span<const double> lengths, double offset);

  /// A pattern of no length draws the whole line.
  bool solid() const { return period_ == 0; }
  /// How many dashes fall on a line of this length.
  double dashesOn(double length) const;

 private:
  friend class PathReader;

  /// Where each dash and each gap ends, within one period.
  Array<double> ends_;
  double period_ = 0;
  /// How far into the period a line starts, and the first dash that is not over by then.
  double phase_ = 0;
  std::size_t first_ = 0;
};

/// Gives the paths that a line draws, in order along it: the line itself, or its dashes.
class PathReader {
 public:
  PathReader(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern)
      : lines_(lines), options_(options), pattern_(pattern) {}

  void open(std::size_t line);
  /// False when there are no more. No path is empty.
  bool next();
  const Path& path() const { return pattern_.solid() ? line_ : dash_; }

 private:
  struct Interval {
    double from, to;
  };

  Interval interval(std::size_t dash) const;
  void append(Interval interval);

  const Lines& lines_;
  const StrokeOptions& options_;
  const DashPattern& pattern_;
  Path line_, dash_;
  std::size_t nextDash_ = 0;
  std::size_t segment_ = 0;
  /// A dash that ends this close to a point ends on it, so that rounding adds no join and no sliver.
  double slack_ = 0;
  /// The line's length, less the slack.
  double end_ = 0;
  /// On a ring, the first dash waits for the last, as the two may meet.
  bool firstWaits_ = false;
};

}  // namespace raystroke::detail::stroke
