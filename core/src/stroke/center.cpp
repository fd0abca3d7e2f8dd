#include "raystroke/limits.hpp"
#include "stroke/survey.hpp"

namespace raystroke::detail::stroke {

Result<Vec2> checkedCenter(const Lines& lines) {
  using simd::F64x2;
  if (lines.lineCount() == 0) return Vec2{};
  const std::size_t stride = lines.stride;
  const double* front = lines.coords.data() + lines.begin(0) * stride;
  const double* back = lines.coords.data() + lines.end(lines.lineCount() - 1) * stride;
  if (front == back) return Vec2{};
  back -= stride;

  auto low = simd::load<F64x2>(front);
  F64x2 high = low;
  // min and max skip a NaN, but a sum keeps it.
  F64x2 sum{};
  // Two points at a time, one from each end, halves the chain of dependent operations.
  for (std::size_t pairs = (back - front) / stride / 2 + 1;; front += stride, back -= stride) {
    const auto a = simd::load<F64x2>(front);
    const auto b = simd::load<F64x2>(back);
    low = simd::min(low, simd::min(a, b));
    high = simd::max(high, simd::max(a, b));
    sum += a + b;
    if (--pairs == 0) break;
  }
  const bool inRange =
      simd::bits((low >= -limits::magnitude) & (high <= limits::magnitude) & (sum * 0 == 0)) == 3;
  if (!inRange || stride == 3) {
    if (const Failure failure = validate(lines)) return *failure;
  }
  const F64x2 center = (low + high) / 2;
  return Vec2{center[0], center[1]};
}

}  // namespace raystroke::detail::stroke
