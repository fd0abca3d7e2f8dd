#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

#include "raystroke/array.hpp"

namespace raystroke::math {

template <class T, class Less>
void insertionSort(T* items, std::size_t count, Less less) {
  for (std::size_t next = 1; next < count; ++next) {
    const T item = items[next];
    std::size_t slot = next;
    for (; slot > 0 && less(item, items[slot - 1]); --slot) items[slot] = items[slot - 1];
    items[slot] = item;
  }
}

/// A stable merge sort. Unlike std::sort it orders ties alike on every platform, in a tenth of the code.
template <class T, class Less>
void stableSort(T* items, std::size_t count, Less less) {
  constexpr std::size_t firstRun = 16;
  const auto upTo = [count](std::size_t index) { return index < count ? index : count; };
  for (std::size_t start = 0; start < count; start += firstRun) {
    insertionSort(items + start, upTo(start + firstRun) - start, less);
  }
  if (count <= firstRun) return;

  Array<T> spare(count);
  T* from = items;
  T* to = spare.data();
  for (std::size_t run = firstRun; run < count; run *= 2, std::swap(from, to)) {
    for (std::size_t start = 0; start < count; start += 2 * run) {
      const std::size_t middle = upTo(start + run);
      const std::size_t end = upTo(middle + run);
      for (std::size_t out = start, left = start, right = middle; out < end; ++out) {
        const bool takeRight = right < end && (left == middle || less(from[right], from[left]));
        to[out] = from[takeRight ? right++ : left++];
      }
    }
  }
  if (from != items) std::memcpy(items, from, count * sizeof(T));
}

}  // namespace raystroke::math
