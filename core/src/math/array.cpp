#include "raystroke/array.hpp"

#include <algorithm>
#include <cstdint>
#include <new>

namespace raystroke::detail {

void ArrayStorage::reallocate(std::size_t count, std::size_t itemBytes, std::size_t alignment) {
  if (count > SIZE_MAX / itemBytes) throw std::bad_alloc();
  // realloc may free on a size of 0.
  const std::size_t bytes = std::max<std::size_t>(count, 1) * itemBytes;
  // WebAssembly's realloc aligns to 8 bytes, which is too few for SIMD items.
  const bool overAligned = alignment > alignof(std::max_align_t);
  void* moved = overAligned ? std::aligned_alloc(alignment, bytes) : std::realloc(items, bytes);
  if (moved == nullptr) throw std::bad_alloc();
  if (overAligned && items != nullptr) {
    std::memcpy(moved, items, std::min(size, count) * itemBytes);
    std::free(items);
  }
  items = moved;
  capacity = count;
}

void ArrayStorage::growBy(std::size_t extra, std::size_t itemBytes, std::size_t alignment) {
  if (extra > SIZE_MAX - size) throw std::bad_alloc();
  const std::size_t needed = size + extra;
  const std::size_t grown = capacity + capacity / 2 + 8;
  reallocate(std::max(needed, grown), itemBytes, alignment);
}

}  // namespace raystroke::detail
