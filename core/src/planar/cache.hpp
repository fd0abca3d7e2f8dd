#pragma once

// Large inputs outgrow the processor's caches, and one miss costs more than all the work on a vertex.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "raystroke/array.hpp"

namespace raystroke::planar {

/// More points than fit in the cache are worked on in horizontal strips of about this many. A ring stays in a
/// strip for a while, so going between ring order and strips reads and writes memory in runs.
inline constexpr std::uint32_t stripSize = 2048, mostWithoutStrips = 16 * stripSize;

/// Reads an item only to bring it into the cache, as WebAssembly cannot prefetch. Many of these in a row wait
/// for memory together.
inline void warm(const void* item) {
  [[maybe_unused]] const char byte = *static_cast<const volatile char*>(item);
}

template <class T>
void warmStrip(const Array<T>& items, std::size_t strip) {
  const std::size_t end = std::min((strip + 1) * stripSize, items.size());
  for (std::size_t index = strip * stripSize; index < end; index += 64 / sizeof(T)) warm(&items[index]);
}

}  // namespace raystroke::planar
