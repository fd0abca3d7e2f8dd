#include "planar/envelope.hpp"

#include <algorithm>
#include <utility>

namespace raystroke::planar {

namespace {

using Span = Envelope::Span;

/// The stretch of x over which `segment` lies above `old`. It is empty where `first` is not below `second`.
std::pair<double, double> stretchAbove(const Span& segment, const Span& old) {
  const double from = std::max(segment.x0, old.x0);
  const double to = std::min(segment.x1, old.x1);
  if (from >= to) return {};
  const double leadAtFrom = segment.at(from) - old.at(from);
  const double leadAtTo = segment.at(to) - old.at(to);
  if (leadAtFrom <= 0 && leadAtTo <= 0) return {};
  if (leadAtFrom >= 0 && leadAtTo >= 0) return {from, to};
  const double crossing = std::min(to, from + (to - from) * (leadAtFrom / (leadAtFrom - leadAtTo)));
  return leadAtFrom > 0 ? std::pair(from, crossing) : std::pair(crossing, to);
}

}  // namespace

void Envelope::reset(double floor) {
  spans_.assign(1, {0, floor, 1, floor});
  lowest_ = floor;
}

void Envelope::add(const Span& segment) {
  const Span* first = std::ranges::upper_bound(spans_, segment.x0, {}, &Span::x1);
  const auto isUnchanged = [&](const Span& old) {
    const auto [from, to] = stretchAbove(segment, old);
    return from >= to;
  };
  while (first != spans_.end() && first->x0 < segment.x1 && isUnchanged(*first)) ++first;
  if (first == spans_.end() || first->x0 >= segment.x1) return;

  merged_.clear();
  merged_.append({spans_.data(), std::size_t(first - spans_.data())});
  bool continues = false;
  for (const Span* old = first; old != spans_.end(); ++old) {
    const auto [from, to] = stretchAbove(segment, *old);
    if (from >= to) {
      merged_.push_back(*old);
      continues = false;
      continue;
    }
    if (from > old->x0) merged_.push_back(old->within(old->x0, from));
    if (continues && from == old->x0) {
      merged_.back() = segment.within(merged_.back().x0, to);
    } else {
      merged_.push_back(segment.within(from, to));
    }
    continues = to == old->x1;
    if (!continues) merged_.push_back(old->within(to, old->x1));
  }
  std::swap(spans_, merged_);
  lowest_ = spans_[0].y0;
  for (const Span& span : spans_) lowest_ = std::min({lowest_, span.y0, span.y1});
}

}  // namespace raystroke::planar
