#pragma once

#include <bit>
#include <cstdint>

#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::planar {

/// A hash table from grid points to points, by open addressing.
class PointMap {
 public:
  bool empty() const { return count_ == 0; }
  void reserve(std::size_t count);
  /// The first value for a key stays.
  void add(Vec2 key, Vec2 value);

  const Vec2* find(Vec2 key) const {
    if (empty()) return nullptr;
    const Slot& slot = slots_[slotOf(key)];
    return slot.key == key ? &slot.value : nullptr;
  }

 private:
  /// An empty slot has a key of NaN.
  struct Slot {
    Vec2 key, value;
  };

  std::size_t slotOf(Vec2 key) const {
    // Adding zero turns -0 into 0.
    std::uint64_t hash = std::bit_cast<std::uint64_t>(key.x + 0.0) * 0x9e3779b97f4a7c15U;
    hash = (std::rotl(hash, 32) ^ std::bit_cast<std::uint64_t>(key.y + 0.0)) * 0xc2b2ae3d27d4eb4fU;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = std::size_t(hash >> 32) & mask;
    while (slots_[index].key != key && !std::isnan(slots_[index].key.x)) index = (index + 1) & mask;
    return index;
  }

  Array<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace raystroke::planar
