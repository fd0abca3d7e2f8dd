#include "planar/point_map.hpp"

namespace raystroke::planar {

void PointMap::expect(std::size_t count) {
  const std::size_t size = 2 * (entries_.size() + count);
  if (size <= slots_.size()) return;
  slots_.assign(std::bit_ceil(size + 8), 0);
  entries_.reserve(entries_.size() + count);
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    const std::uint32_t hash = hashOf(entries_[index].key);
    slots_[placeOf(entries_[index].key, hash)] = (hash & ~mask()) | (index + 1);
  }
}

void PointMap::add(Vec2 key, Vec2 value) {
  if (2 * entries_.size() >= slots_.size()) expect(1);
  const std::uint32_t hash = hashOf(key);
  std::uint32_t& slot = slots_[placeOf(key, hash)];
  if (slot != 0) return;
  entries_.push_back({key, value});
  slot = (hash & ~mask()) | std::uint32_t(entries_.size());
}

}  // namespace raystroke::planar
