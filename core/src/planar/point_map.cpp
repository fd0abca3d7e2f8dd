#include "planar/point_map.hpp"

#include <utility>

namespace raystroke::planar {

void PointMap::reserve(std::size_t count) {
  const std::size_t size = std::bit_ceil(count + count / 3 + 8);
  if (size <= slots_.size()) return;
  const Array<Slot> old = std::exchange(slots_, Array<Slot>(size, {{NAN, NAN}, {}}));
  for (const Slot& slot : old) {
    if (!std::isnan(slot.key.x)) slots_[slotOf(slot.key)] = slot;
  }
}

void PointMap::add(Vec2 key, Vec2 value) {
  if (4 * count_ >= 3 * slots_.size()) reserve(2 * count_);
  Slot& slot = slots_[slotOf(key)];
  if (slot.key == key) return;
  slot = {key, value};
  ++count_;
}

}  // namespace raystroke::planar
