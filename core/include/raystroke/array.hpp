#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>

namespace raystroke {

namespace detail {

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

}  // namespace detail

/// A growable array of plain values in malloc memory. Unlike std::vector it leaves new items
/// uninitialised, can grow in place, and adds almost no code for each element type.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 16);

 public:
  using value_type = T;

  Array() = default;
  explicit Array(std::size_t count) { resize(count); }
  Array(std::size_t count, T value) { assign(count, value); }
  Array(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  explicit Array(std::span<const T> items) { append(items); }
  Array(const Array&) = delete;
  Array(Array&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Array& operator=(const Array&) = delete;
  Array& operator=(Array&& other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Array() { std::free(storage_.items); }

  [[gnu::always_inline]] T* data() { return static_cast<T*>(storage_.items); }
  [[gnu::always_inline]] const T* data() const { return static_cast<const T*>(storage_.items); }
  [[gnu::always_inline]] std::size_t size() const { return storage_.size; }
  [[gnu::always_inline]] T& operator[](std::size_t index) { return data()[index]; }
  [[gnu::always_inline]] const T& operator[](std::size_t index) const { return data()[index]; }
  std::size_t capacity() const { return storage_.capacity; }
  bool empty() const { return size() == 0; }
  T* begin() { return data(); }
  T* end() { return data() + size(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  T& front() { return data()[0]; }
  T& back() { return data()[size() - 1]; }
  const T& front() const { return data()[0]; }
  const T& back() const { return data()[size() - 1]; }

  void clear() { storage_.size = 0; }
  void pop_back() { --storage_.size; }
  void push_back(T value) { *extend(1) = value; }
  void shrink_to_fit() { storage_.reallocate(size(), sizeof(T)); }

  void reserve(std::size_t count) {
    if (count > capacity()) storage_.reallocate(count, sizeof(T));
  }

  /// Allocates exactly; to grow step by step, use extend().
  void resize(std::size_t count) {
    reserve(count);
    storage_.size = count;
  }

  void assign(std::size_t count, T value) {
    resize(count);
    for (T& item : *this) item = value;
  }

  /// Adds `count` uninitialised items and returns the first.
  T* extend(std::size_t count) {
    if (count > capacity() - size()) [[unlikely]] {
      storage_.growBy(count, sizeof(T));
    }
    storage_.size += count;
    return end() - count;
  }

  /// `items` must not lie in this array.
  void append(std::span<const T> items) {
    if (!items.empty()) std::memcpy(extend(items.size()), items.data(), items.size_bytes());
  }

  /// Hands the items over; the caller frees them with std::free.
  T* release() { return static_cast<T*>(std::exchange(storage_, {}).items); }

 private:
  detail::ArrayStorage storage_;
};

}  // namespace raystroke
