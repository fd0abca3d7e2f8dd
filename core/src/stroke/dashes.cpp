#include "stroke/dashes.hpp"

#include <algorithm>

#include "math/observe.hpp"

namespace raystroke::detail::stroke {

DashPattern::DashPattern(std::span<const double> lengths, double offset) {
  // A list of odd length is gone through twice, with dashes and gaps swapped the second time.
  const std::size_t count = lengths.size() << (lengths.size() % 2);
  for (std::size_t index = 0; index < count; ++index)
    ends_.push_back(period_ += lengths[index % lengths.size()]);
  if (solid()) return;

  phase_ = offset - std::floor(offset / period_) * period_;
  if (!(phase_ >= 0 && phase_ < period_)) phase_ = 0;
  const auto isOver = [this](std::size_t dash) {
    const double start = dash == 0 ? 0 : ends_[2 * dash - 1];
    return start < phase_ && ends_[2 * dash] <= phase_;
  };
  while (2 * first_ < count && isOver(first_)) ++first_;
}

double DashPattern::dashesOn(double length) const {
  if (solid()) return 0;
  const double periods = std::floor((phase_ + length) / period_);
  const double* rest = std::upper_bound(ends_.begin(), ends_.end(), phase_ + length - periods * period_);
  return (periods * double(ends_.size()) + double(rest - ends_.begin())) / 2 + 1 - double(first_);
}

void PathReader::open(std::size_t line) {
  line_.load(lines_, line, options_);
  nextDash_ = pattern_.first_;
  segment_ = 0;
  if (pattern_.solid() || line_.stations.empty()) return;
  const Station& last = line_.stations.back();
  slack_ = 0x1p-44 * (last.distance + std::abs(last.point.x) + std::abs(last.point.y));
  end_ = last.distance - slack_;
  const Interval first = interval(nextDash_);
  firstWaits_ = line_.ring && first.from <= 0 && first.to > 0;
  nextDash_ += firstWaits_;
}

PathReader::Interval PathReader::interval(std::size_t dash) const {
  const Array<double>& ends = pattern_.ends_;
  const std::size_t periods = 2 * dash / ends.size();
  const std::size_t index = 2 * dash % ends.size();
  // Multiplied rather than summed, so that rounding does not build up along the line.
  const double start = double(periods) * pattern_.period_ - pattern_.phase_;
  return {start + (index == 0 ? 0 : ends[index - 1]), start + ends[index]};
}

bool PathReader::next() {
  if (line_.stations.empty()) return false;
  if (pattern_.solid()) return nextDash_++ == 0;
  dash_.stations.clear();
  const Interval drawn = interval(nextDash_);
  // As in SVG, no dash starts at the very end of a line, unless the line has no length.
  if (drawn.from < end_ || drawn.from <= 0) {
    ++nextDash_;
    append(drawn);
    if (drawn.to < end_) return true;
  }
  if (std::exchange(firstWaits_, false)) {
    const Interval first = interval(pattern_.first_);
    segment_ = 0;
    Array<Station>& stations = dash_.stations;
    const std::size_t seam = stations.size();
    append(first);
    // Repeats of the ring's first point now lie within a dash, so they keep the direction before them.
    for (std::size_t index = seam; seam > 0 && index + 1 < stations.size(); ++index) {
      if (stations[index + 1].point == stations[index].point)
        stations[index].direction = stations[index - 1].direction;
    }
  }
  return !dash_.stations.empty();
}

/// A dash that reaches an end of the line takes in every repeat of the point there, as a solid line does.
void PathReader::append(Interval interval) {
  const Station* const stations = line_.stations.data();
  const std::size_t last = line_.stations.size() - 1;
  if (last == 0) return dash_.stations.push_back(stations[0]);
  const auto endsBefore = [&](double distance) {
    return segment_ + 1 < last && stations[segment_ + 1].distance < distance;
  };
  const auto addAt = [&](double distance) {
    dash_.stations.push_back(stationAt(stations[segment_], stations[segment_ + 1], distance));
  };

  while (interval.from > 0 && endsBefore(interval.from + slack_)) ++segment_;
  addAt(interval.from);
  if (interval.to > interval.from + slack_) {
    const double to = interval.to < end_ ? interval.to : HUGE_VAL;
    while (endsBefore(to - slack_)) dash_.stations.push_back(stations[++segment_]);
    addAt(to);
  }
  RAYSTROKE_OBSERVE("stroke.dash", dash_.stations.front().point, dash_.stations.back().point, interval.from,
                    interval.to);
}

}  // namespace raystroke::detail::stroke
