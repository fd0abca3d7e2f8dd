#pragma once

#include <bit>
#include <cstdint>

#include "planar/cache.hpp"
#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::planar {

/// A hash table from grid points to points, by open addressing. Only its small slots are scattered. The
/// entries stay in the order they came in, so looking up a ring's corners in turn reads memory in turn.
class PointMap {
 public:
  /// Makes room for so many more.
  void expect(std::size_t count);
  /// The first value for a key stays.
  void add(Vec2 key, Vec2 value);

  /// Whether the slots are too many for the cache, so that it pays to warm those of the next few keys first.
  bool isLarge() const { return slots_.size() > mostWithoutStrips; }
  void warmSlot(Vec2 key) const { warm(&slots_[hashOf(key) & mask()]); }

  const Vec2* find(Vec2 key) const {
    if (entries_.empty()) return nullptr;
    const std::uint32_t slot = slots_[placeOf(key, hashOf(key))];
    return slot != 0 ? &entryIn(slot).value : nullptr;
  }

 private:
  struct Entry {
    Vec2 key, value;
  };

  static std::uint32_t hashOf(Vec2 key) {
    // Adding zero turns -0 into 0.
    std::uint64_t hash = std::bit_cast<std::uint64_t>(key.x + 0.0) * 0x9e3779b97f4a7c15U;
    hash = (std::rotl(hash, 32) ^ std::bit_cast<std::uint64_t>(key.y + 0.0)) * 0xc2b2ae3d27d4eb4fU;
    return std::uint32_t((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32);
  }

  std::uint32_t mask() const { return std::uint32_t(slots_.size() - 1); }
  const Entry& entryIn(std::uint32_t slot) const { return entries_[(slot & mask()) - 1]; }

  /// Of the key's slot, or of the empty one that it would take.
  std::uint32_t placeOf(Vec2 key, std::uint32_t hash) const {
    for (std::uint32_t place = hash & mask();; place = (place + 1) & mask()) {
      const std::uint32_t slot = slots_[place];
      if (slot == 0 || ((slot ^ hash) <= mask() && entryIn(slot).key == key)) return place;
    }
  }

  Array<Entry> entries_;
  /// 0 when empty. Else the bits of the mask count to an entry from 1, and the rest are those of its hash.
  Array<std::uint32_t> slots_;
};

}  // namespace raystroke::planar
