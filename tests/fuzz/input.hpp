#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>

namespace raystroke::fuzz {

/// Mostly small whole numbers and near misses of them, where degenerate geometry lives.
inline double coordinate(FuzzedDataProvider& input) {
  const auto kind = input.ConsumeIntegral<std::uint8_t>();
  const double whole = kind % 16 - 8;
  if (kind < 128) return whole;
  const double fraction = input.ConsumeIntegral<std::int16_t>() / 32768.0;
  return whole + fraction * (kind < 208 ? 1 : kind < 240 ? 1e-6 : 1e-13);
}

inline void require(bool holds, const char* invariant) {
  if (holds) return;
  std::fprintf(stderr, "Broken invariant: %s\n", invariant);
  std::abort();
}

}  // namespace raystroke::fuzz
