#include "planar/point_sorter.hpp"

#include <algorithm>
#include <bit>

#include "math/simd.hpp"
#include "planar/cache.hpp"
#include "planar/predicates.hpp"

namespace raystroke::planar {

namespace {

/// Runs of up to this many points are left to the insertion sort.
constexpr std::uint32_t shortRun = 16;

/// Gives up, and returns false, after so many moves. Equal points keep their order.
bool insertionSort(const Vec2* points, std::uint32_t* order, std::uint32_t count, std::uint64_t moves) {
  for (std::uint32_t next = 1; next < count; ++next) {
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

/// The points must all come after the vertices so far.
void addSorted(const Vec2* points, std::span<const std::uint32_t> order, Vertices& vertices) {
  auto count = std::uint32_t(vertices.points.size());
  Vec2* distinct = vertices.points.data();
  std::uint32_t* vertexOfPoint = vertices.ofPoint.data();
  simd::F64x2 previous = simd::splat(double(NAN));
  for (const std::uint32_t index : order) {
    const auto point = simd::load<simd::F64x2>(points + index);
    count += simd::bits(point != previous) != 0;
    simd::store(distinct + count - 1, point);
    previous = point;
    vertexOfPoint[index] = count - 1;
  }
  vertices.points.resize(count);
}

}  // namespace

void PointSorter::sort(std::span<const Vec2> points, bool nearlySorted, Vertices& vertices) {
  const auto count = std::uint32_t(points.size());
  vertices.points.clear();
  vertices.points.reserve(count);
  vertices.ofPoint.resize(count);
  order_.resize(count);
  std::uint32_t* order = order_.data();
  for (std::uint32_t index = 0; index < count; ++index) order[index] = index;
  if ((nearlySorted || count <= shortRun) &&
      insertionSort(points.data(), order, count, count + shortRun * shortRun))
    return addSorted(points.data(), order_, vertices);
  spare_.resize(count);
  buckets_.resize(count);
  bounds_.clear();
  addRun(points.data(), order, count, vertices);
}

// Each level of these two narrows the range of y, or else of x, about sixteenfold, so they are few.
void PointSorter::addRun(const Vec2* points, std::uint32_t* indices, std::uint32_t count,
                         Vertices& vertices) {
  if (count <= mostWithoutStrips) {
    if (count > shortRun) sortRoughly(points, indices, count);
    insertionSort(points, indices, count, UINT64_MAX);
    return addSorted(points, {indices, count}, vertices);
  }
  const std::size_t base = bounds_.size();
  const std::uint32_t strips = count / stripSize;
  if (distribute(points, indices, count, strips) == 0) addSorted(points, {indices, count}, vertices);
  for (std::uint32_t strip = 0, begin = 0; strip < strips; begin = bounds_[base + strip++]) {
    addRun(points, indices + begin, bounds_[base + strip] - begin, vertices);
  }
  bounds_.resize(base);
}

void PointSorter::sortRoughly(const Vec2* points, std::uint32_t* indices, std::uint32_t count) {
  const std::size_t base = bounds_.size();
  if (distribute(points, indices, count, count) > shortRun) {
    for (std::uint32_t bucket = 0, begin = 0; bucket < count; begin = bounds_[base + bucket++]) {
      const std::uint32_t size = bounds_[base + bucket] - begin;
      if (size > shortRun) sortRoughly(points, indices + begin, size);
    }
  }
  bounds_.resize(base);
}

std::uint32_t PointSorter::distribute(const Vec2* points, std::uint32_t* indices, std::uint32_t count,
                                      std::uint32_t bucketCount) {
  auto low = simd::load<simd::F64x2>(&points[indices[0]]);
  auto high = low;
  for (std::uint32_t item = 0; item < count; ++item) {
    const auto point = simd::load<simd::F64x2>(&points[indices[item]]);
    low = simd::min(low, point);
    high = simd::max(high, point);
  }
  std::uint32_t* ends = bounds_.extend(bucketCount);
  std::memset(ends, 0, bucketCount * sizeof *ends);
  const bool byRow = low[1] < high[1];
  const double start = byRow ? low[1] : low[0];
  const double range = (byRow ? high[1] : high[0]) - start;
  if (range == 0) return 0;

  const double scale = (bucketCount - 1) / range;
  std::uint32_t* buckets = buckets_.data();
  std::uint32_t* spare = spare_.data();
  for (std::uint32_t item = 0; item < count; ++item) {
    spare[item] = indices[item];
    const Vec2& point = points[indices[item]];
    const double key = byRow ? point.y : point.x;
    // The sum's low bits are the nearest whole number. A cast would check its range, which is slow in wasm.
    buckets[item] = std::uint32_t(std::bit_cast<std::uint64_t>((key - start) * scale + 0x1p52));
    ++ends[buckets[item]];
  }
  std::uint32_t largestBucket = 0;
  for (std::uint32_t bucket = 0, total = 0; bucket < bucketCount; ++bucket) {
    largestBucket = std::max(largestBucket, ends[bucket]);
    total += std::exchange(ends[bucket], total);
  }
  for (std::uint32_t item = 0; item < count; ++item) indices[ends[buckets[item]]++] = spare[item];
  return largestBucket;
}

}  // namespace raystroke::planar
