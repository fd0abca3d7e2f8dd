#pragma once

#include <cstddef>
#include <cstdint>

#include "ray/batch.hpp"

namespace raystroke::ray {

/// The most rays that are sorted into tiles together.
inline constexpr std::size_t maxFanSize = 4096;

/// Arrays for a whole batch: `occluded` if the query is for any hit, and the other two if not.
struct BatchResults {
  double* t;
  std::int32_t* index;
  std::uint8_t* occluded;
};

/// Traces the rays from `first` on, up to maxFanSize, if they are many and spread from one point in a cone,
/// as a camera's do. Otherwise, and if any is invalid, does nothing and returns false.
bool traceFan(const BatchQuery& query, FloatSpan numbers, std::size_t first, const BatchOptions& options,
              const BatchResults& results);

}  // namespace raystroke::ray
