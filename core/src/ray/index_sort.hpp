#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>

#include "math/sort.hpp"
#include "raystroke/array.hpp"

namespace raystroke::ray {

/// Sorts indices, of which no two are equal. Many are marked in a bit set and read back, in linear time.
inline void sortIndices(Array<std::uint32_t>& indices) {
  std::uint32_t greatest = 0;
  for (const std::uint32_t index : indices) greatest = std::max(greatest, index);
  const std::size_t wordCount = greatest / 64 + 1;
  if (wordCount > 16 * indices.size()) return math::stableSort(indices.data(), indices.size(), std::less());

  Array<std::uint64_t> words(wordCount, 0);
  for (const std::uint32_t index : indices) words[index / 64] |= std::uint64_t(1) << (index % 64);
  std::uint32_t* next = indices.data();
  for (std::uint32_t at = 0; at < wordCount; ++at) {
    for (std::uint64_t word = words[at]; word != 0; word &= word - 1)
      *next++ = 64 * at + std::countr_zero(word);
  }
}

}  // namespace raystroke::ray
