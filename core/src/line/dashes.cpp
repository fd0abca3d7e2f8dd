#include "line/dashes.hpp"

#include <algorithm>

#include "math/observe.hpp"

namespace raystroke::line {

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

Dashes::Dashes(const DashPattern& pattern, const Path& path)
    : pattern_(pattern), path_(path), dash_(pattern.first_) {
  if (!path.ring) return;
  const Interval first = interval(dash_);
  firstWaits_ = first.from <= 0 && first.to > 0;
  dash_ += firstWaits_;
}

Dashes::Interval Dashes::interval(std::size_t dash) const {
  const Array<double>& ends = pattern_.ends_;
  const std::size_t periods = 2 * dash / ends.size();
  const std::size_t index = 2 * dash % ends.size();
  // Multiplied rather than summed, so that rounding does not build up along the line.
  const double start = double(periods) * pattern_.period_ - pattern_.phase_;
  return {start + (index == 0 ? 0 : ends[index - 1]), start + ends[index]};
}

bool Dashes::next(Path& dash) {
  if (path_.stations.empty()) return false;
  dash.stations.clear();
  dash.ring = false;
  const double total = path_.stations.back().distance;
  const Interval drawn = interval(dash_);
  // As in SVG, no dash starts at the very end of a line, unless the line has no length.
  if (drawn.from < total || drawn.from <= 0) {
    ++dash_;
    append(drawn, dash);
    if (drawn.to < total) return true;
  }
  if (std::exchange(firstWaits_, false)) {
    const Interval first = interval(pattern_.first_);
    segment_ = 0;
    dash.ring = first.to >= total && dash.stations.empty();
    append(first, dash);
  }
  return !dash.stations.empty();
}

void Dashes::append(Interval interval, Path& dash) {
  const Array<Station>& stations = path_.stations;
  const std::size_t last = stations.size() - 1;
  const auto segmentEnd = [&]() -> const Station& { return stations[segment_ + (segment_ < last)]; };
  if (stations[last].distance == 0) {
    dash.stations.append(stations);
    return;
  }
  // A dash that reaches an end of the line takes in every repeat of the point there, as a solid line does.
  while (segment_ + 1 < last && interval.from > 0 && segmentEnd().distance <= interval.from) ++segment_;
  dash.stations.push_back(stationAt(stations[segment_], segmentEnd(), interval.from));
  if (interval.to == interval.from) return;
  const double to = interval.to < stations[last].distance ? interval.to : HUGE_VAL;
  while (segment_ + 1 < last && segmentEnd().distance < to) dash.stations.push_back(stations[++segment_]);
  dash.stations.push_back(stationAt(stations[segment_], segmentEnd(), to));
  RAYSTROKE_OBSERVE("stroke.dash", dash.stations.front().point, dash.stations.back().point, interval.from,
                    interval.to);
}

}  // namespace raystroke::line
