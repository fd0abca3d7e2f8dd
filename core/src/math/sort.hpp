#pragma once

#include <algorithm>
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

/// A stable merge sort. Unlike std::sort it orders ties alike on every platform.
template <class T, class Less>
void stableSort(T* items, std::size_t count, Less less) {
  constexpr std::size_t firstRun = 16;
  for (std::size_t start = 0; start < count; start += firstRun) {
    insertionSort(items + start, std::min(start + firstRun, count) - start, less);
  }
  if (count <= firstRun) return;

  Array<T> spare(count);
  T* from = items;
  T* to = spare.data();
  for (std::size_t run = firstRun; run < count; run *= 2) {
    for (std::size_t start = 0; start < count; start += 2 * run) {
      const std::size_t middle = std::min(start + run, count);
      const std::size_t end = std::min(middle + run, count);
      for (std::size_t out = start, left = start, right = middle; out < end; ++out) {
        const bool takeRight = right < end && (left == middle || less(from[right], from[left]));
        to[out] = from[takeRight ? right++ : left++];
      }
    }
    std::swap(from, to);
  }
  if (from != items) std::memcpy(items, from, count * sizeof(T));
}

}  // namespace raystroke::math
