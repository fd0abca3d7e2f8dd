#include <bit>

#include "math/observe.hpp"
#include "ray/traveller.hpp"
#include "ray/triangle.hpp"

namespace raystroke {

bool ray::Quest::test(Traveller& traveller, std::uint32_t leaf, unsigned lanes) const {
  bool improved = false;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const std::uint32_t triangle = mesh.tree().leaves()[leaf].primitives[lane];
    const auto crossing = crossTriangle(traveller.ray, mesh.triangle(leaf, lane), side);
    if (!crossing || (crossing->t == traveller.ray.far && triangle >= std::uint32_t(traveller.triangle)))
      continue;
    traveller.ray.far = crossing->t;
    traveller.triangle = triangle;
    traveller.probe.shorten(any ? -HUGE_VAL : crossing->t);
    RAYSTROKE_OBSERVE("bvh.hit", triangle, crossing->t);
    improved = true;
  }
  return improved;
}

void Mesh::cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const {
  static_assert(blockSize <= ray::longestStream);
  ray::Traveller travellers[blockSize];
  for (std::size_t each = 0; each < rays.size(); ++each) {
    ray::Traveller& traveller = travellers[each];
    const ray::LocalRay local(tree_.frame(), rays[each], ray::noExtent);
    traveller.probe = {local, rays[each].far};
    traveller.sieve = ray::Sieve(local);
    traveller.ray = rays[each];
    traveller.triangle = -1;
  }

  const ray::Quest quest{*this, side, find == Find::Any};
  ray::Traveller* unfinished[blockSize];
  std::size_t count = 0;
  for (std::size_t each = 0; each < rays.size();) {
    const bool whole = each % ray::packetSize == 0 && each + ray::packetSize <= rays.size();
    if (whole && ray::travelAsPacket(quest, travellers + each)) {
      each += ray::packetSize;
    } else {
      unfinished[count++] = travellers + each++;
    }
  }
  ray::travelAsStream(quest, {unfinished, count});

  for (std::size_t each = 0; each < rays.size(); ++each) {
    if (travellers[each].triangle >= 0)
      t[each] = travellers[each].ray.far, index[each] = travellers[each].triangle;
  }
}

}  // namespace raystroke
