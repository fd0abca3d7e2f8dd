#include "map/check.hpp"

#include "math/checks.hpp"
#include "math/simd.hpp"

namespace raystroke::map {

namespace {

/// A hundred turns, which keeps steps inside 32 bits. Quantized data overshoots the pole by a rounding error.
constexpr double lastLongitude = 36'000, lastLatitude = 90.001;

Failure checkLayout(const Features& features) {
  const Lines& lines = features.lines;
  if (const Failure failure = validateLayout(lines)) return failure;
  if (features.rings.size() != lines.lineCount())
    return invalidInput("rings", "needs one item for each line");
  if (features.firstLine.size() != features.skipped.size() + 1) {
    return invalidInput("firstLine", "needs one item for each feature, and one more");
  }
  if (features.firstLine.front() != 0 || features.firstLine.back() != lines.lineCount()) {
    return invalidInput("firstLine", "must run from 0 to the number of lines");
  }
  for (std::size_t feature = 1; feature < features.firstLine.size(); ++feature) {
    if (features.firstLine[feature] < features.firstLine[feature - 1]) {
      return invalidInput("firstLine", "is less than the item before it", feature);
    }
  }
  for (const std::size_t size : {features.widths.size(), features.offsets.size(), features.heights.size(),
                                 features.colors.size(), features.values.size(), features.times.size()}) {
    if (size != 0 && size != lines.pointCount())
      return invalidInput("an array", "needs one item for each point");
  }
  return std::nullopt;
}

template <class Number>
Failure checkColumn(std::span<const Number> column, const char* name, std::size_t begin, std::size_t end) {
  for (std::size_t point = begin; point < end && !column.empty(); ++point) {
    if (!(std::abs(column[point]) <= Number(limits::magnitude)))
      return math::outOfRange(column[point], name, point);
  }
  return std::nullopt;
}

Failure checkPoints(const Features& features, std::size_t begin, std::size_t end) {
  const Lines lines = features.lines;
  for (std::size_t point = begin; point < end; ++point) {
    const auto place = simd::load<simd::F64x2>(&lines.coords[point * lines.stride]);
    if (simd::bits(simd::abs(place) <= simd::F64x2{lastLongitude, lastLatitude}) != 3) {
      return invalidInput("points", "is not a longitude and a latitude", point);
    }
  }
  if (const Failure failure = checkColumn(features.widths, "widths", begin, end)) return failure;
  if (const Failure failure = checkColumn(features.offsets, "offsets", begin, end)) return failure;
  if (const Failure failure = checkColumn(features.heights, "heights", begin, end)) return failure;
  if (const Failure failure = checkColumn(features.values, "values", begin, end)) return failure;
  return checkColumn(features.times, "times", begin, end);
}

}  // namespace

Failure check(const Features& features, const Options& options) {
  if (const Failure failure = checkLayout(features)) return failure;
  if (!(options.miterLimit >= 1)) return invalidInput("miterLimit", "must be at least 1");
  for (std::size_t feature = 0; feature < features.skipped.size(); ++feature) {
    const std::size_t first = features.firstLine[feature];
    const std::size_t end = features.firstLine[feature + 1];
    if (features.skipped[feature] || first == end) continue;
    const Lines& lines = features.lines;
    if (const Failure failure = checkPoints(features, lines.begin(first), lines.end(end - 1))) return failure;
  }
  return std::nullopt;
}

Failure check(const Query& query) {
  if (!math::inRange(query.pointer)) return invalidInput("pointer", "is not finite");
  if (!(query.error >= 0)) return invalidInput("error", "must be 0 or more");
  if (!(query.from <= query.to)) return invalidInput("the window", "ends before it starts");
  if (!math::inRange(query.spread)) return invalidInput("spread", "is not finite");
  for (const std::size_t size : {query.camera.flat.size(), query.camera.globe.size()}) {
    if (size != 0 && size != 16) return invalidInput("a matrix", "needs 16 numbers");
  }
  return std::nullopt;
}

}  // namespace raystroke::map
