#include "raystroke/lines.hpp"

#include "math/checks.hpp"

namespace raystroke {

Failure validateLayout(const Lines& lines) {
  if (lines.stride != 2 && lines.stride != 3) return invalidInput("stride", "is neither 2 nor 3");
  if (lines.coords.size() % lines.stride != 0) return invalidInput("coords", "ends part way through a point");
  const std::size_t points = lines.pointCount();
  if (points > limits::points) return limitExceeded("coords", "has more than 50 million points");
  std::uint32_t previous = 0;
  for (std::size_t index = 0; index < lines.offsets.size(); ++index) {
    const std::uint32_t offset = lines.offsets[index];
    if (offset > points) return invalidInput("offsets", "is past the last point", index);
    if (offset < previous) return invalidInput("offsets", "is less than the offset before it", index);
    previous = offset;
  }
  return std::nullopt;
}

Failure validate(const Lines& lines) {
  if (const Failure failure = validateLayout(lines)) return failure;
  if (lines.lineCount() == 0) return std::nullopt;
  const std::size_t end = lines.end(lines.lineCount() - 1) * lines.stride;
  const double* coords = lines.coords.data();
  for (std::size_t index = lines.begin(0) * lines.stride; index < end; ++index) {
    if (!math::inRange(coords[index])) return math::outOfRange(coords[index], "coords", index);
  }
  return std::nullopt;
}

Failure validate(const OutlineOptions& options) {
  if (!(options.miterLimit >= 1)) return invalidInput("miterLimit", "must be at least 1");
  if (!(options.toleranceFor(1) > 0)) return invalidInput("tolerance", "must be more than 0");
  return std::nullopt;
}

}  // namespace raystroke
