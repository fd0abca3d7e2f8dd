#pragma once

#include <cstddef>

namespace raystroke::detail {

/// Throws std::bad_alloc.
[[noreturn]] void failAllocation();

/// The untyped part of Array, so that all element types share one copy of the growth code.
struct ArrayStorage {
  void* items = nullptr;
  std::size_t size = 0;
  std::size_t capacity = 0;

  /// Each throws std::bad_alloc and leaves the storage as it was.
  void reallocate(std::size_t count, std::size_t itemBytes);
  void growBy(std::size_t extra, std::size_t itemBytes);
};

}  // namespace raystroke::detail
