#include "raystroke/array.hpp"

#include <algorithm>
#include <cstdint>
#include <new>

namespace raystroke::detail {

// Weak, so that the wasm can throw without the exception runtime.
[[gnu::weak]] void failAllocation() { throw std::bad_alloc(); }

void ArrayStorage::reallocate(std::size_t count, std::size_t itemBytes) {
  if (count > SIZE_MAX / itemBytes) failAllocation();
  // realloc may free on a size of 0.
  void* moved = std::realloc(items, count == 0 ? 1 : count * itemBytes);
  if (moved == nullptr) failAllocation();
  items = moved;
  capacity = count;
}

void ArrayStorage::growBy(std::size_t extra, std::size_t itemBytes) {
  if (extra > SIZE_MAX - size) failAllocation();
  const std::size_t needed = size + extra;
  const std::size_t grown = capacity + capacity / 2 + 8;
  reallocate(std::max(needed, grown), itemBytes);
}

}  // namespace raystroke::detail
