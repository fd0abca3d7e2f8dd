#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "raystroke/detail/array_storage.hpp"

namespace raystroke {

/// A growable array of plain values in malloc memory. Unlike std::vector it leaves new items
/// uninitialised, can grow in place, and can hand its memory over.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Array() = default;
  explicit Array(std::size_t count) { resize(count); }
  Array(std::size_t count, T value) { assign(count, value); }
  Array(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  explicit Array(std::span<const T> items) { append(items); }
  Array(const std::vector<T>& items) { append(items); }
  /// Rounds each number to T, so that a Grid takes heights of any type.
  template <class Number>
    requires std::is_floating_point_v<T> && std::is_arithmetic_v<Number>
  Array(const std::vector<Number>& numbers) {
    reserve(numbers.size());
    for (const Number number : numbers) push_back(static_cast<T>(number));
  }
  Array(const Array& other) { append({other.data(), other.size()}); }
  Array(Array&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Array& operator=(const Array& other) {
    if (this != &other) *this = Array(other);
    return *this;
  }
  Array& operator=(Array&& other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~Array() { std::free(storage_.items); }

  T* data() { return static_cast<T*>(storage_.items); }
  const T* data() const { return static_cast<const T*>(storage_.items); }
  std::size_t size() const { return storage_.size; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }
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
  void shrink_to_fit() { storage_.reallocate(size(), sizeof(T), alignof(T)); }

  void reserve(std::size_t count) {
    if (count > capacity()) storage_.reallocate(count, sizeof(T), alignof(T));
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
      storage_.growBy(count, sizeof(T), alignof(T));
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
