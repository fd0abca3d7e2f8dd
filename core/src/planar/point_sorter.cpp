#include "planar/point_sorter.hpp"

#include <algorithm>

#include "math/simd.hpp"
#include "planar/predicates.hpp"

namespace raystroke::planar {

namespace {

/// Runs of up to this many points are left to the insertion sort.
constexpr std::uint32_t shortRun = 16;

}  // namespace

std::span<const std::uint32_t> PointSorter::sort(std::span<const Vec2> points, bool nearlySorted) {
  const auto count = std::uint32_t(points.size());
  order_.resize(count);
  std::uint32_t* order = order_.data();
  for (std::uint32_t index = 0; index < count; ++index) order[index] = index;
  if ((nearlySorted || count <= shortRun) && insertionSort(points.data(), count + shortRun * shortRun))
    return order_;
  spare_.resize(count);
  buckets_.resize(count);
  bounds_.clear();
  distribute(points.data(), order, count);
  insertionSort(points.data(), UINT64_MAX);
  return order_;
}

bool PointSorter::insertionSort(const Vec2* points, std::uint64_t moves) {
  std::uint32_t* order = order_.data();
  for (std::uint32_t next = 1, count = std::uint32_t(order_.size()); next < count; ++next) {
    const std::uint32_t index = order[next];
    const Vec2 point = points[index];
    std::uint32_t slot = next;
    for (; slot > 0 && precedes(point, points[order[slot - 1]]); --slot) order[slot] = order[slot - 1];
    order[slot] = index;
    if (next - slot > moves) return false;
    moves -= next - slot;
  }
  return true;
}

// Each level narrows the range of y, or else of x, at least sixteenfold, so there are at most 24 of them.
void PointSorter::distribute(const Vec2* points, std::uint32_t* indices, std::uint32_t count) {
  auto low = simd::load<simd::F64x2>(&points[indices[0]]);
  auto high = low;
  for (std::uint32_t item = 0; item < count; ++item) {
    const auto point = simd::load<simd::F64x2>(&points[indices[item]]);
    low = simd::min(low, point);
    high = simd::max(high, point);
  }
  const bool byRow = low[1] < high[1];
  const double start = byRow ? low[1] : low[0];
  const double range = (byRow ? high[1] : high[0]) - start;
  if (range == 0) return;

  const double scale = (count - 0.5) / range;
  const std::size_t base = bounds_.size();
  std::uint32_t* ends = bounds_.extend(count);
  std::uint32_t* buckets = buckets_.data();
  std::uint32_t* spare = spare_.data();
  std::memset(ends, 0, count * sizeof *ends);
  for (std::uint32_t item = 0; item < count; ++item) {
    spare[item] = indices[item];
    const Vec2& point = points[indices[item]];
    const double key = byRow ? point.y : point.x;
    buckets[item] = std::int32_t((key - start) * scale);
    ++ends[buckets[item]];
  }
  std::uint32_t largestBucket = 0;
  for (std::uint32_t bucket = 0, total = 0; bucket < count; ++bucket) {
    largestBucket = std::max(largestBucket, ends[bucket]);
    total += std::exchange(ends[bucket], total);
  }
  for (std::uint32_t item = 0; item < count; ++item) indices[ends[buckets[item]]++] = spare[item];

  for (std::uint32_t bucket = 0, begin = 0; largestBucket > shortRun && bucket < count; ++bucket) {
    const std::uint32_t end = bounds_[base + bucket];
    if (end - begin > shortRun) distribute(points, indices + begin, end - begin);
    begin = end;
  }
  bounds_.resize(base);
}

}  // namespace raystroke::planar
