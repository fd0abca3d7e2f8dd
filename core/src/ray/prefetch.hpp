#pragma once

#include <cstddef>

namespace raystroke::ray {

/// Starts fetching an item. Wasm has no prefetch, so this reads a byte of each cache line.
template <class T>
void prefetch(const T& item) {
  const auto* const bytes = reinterpret_cast<const volatile char*>(&item);
  for (std::size_t at = 0; at + 16 < sizeof(T); at += 64) static_cast<void>(+bytes[at]);
  if (alignof(T) < 64) static_cast<void>(+bytes[sizeof(T) - 1]);
}

}  // namespace raystroke::ray
