#pragma once

#include <cstddef>

namespace raystroke::detail {

/// The untyped part of Array, so that all element types share one copy of the growth code.
struct ArrayStorage {
  void* items = nullptr;
  std::size_t size = 0;
  std::size_t capacity = 0;

  /// Each throws std::bad_alloc and leaves the storage as it was.
  void reallocate(std::size_t count, std::size_t itemBytes, std::size_t alignment);
  void growBy(std::size_t extra, std::size_t itemBytes, std::size_t alignment);
};

}  // namespace raystroke::detail
