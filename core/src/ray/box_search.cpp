#include "math/sort.hpp"
#include "ray/checks.hpp"
#include "ray/slabs.hpp"
#include "ray/traversal_ray.hpp"
#include "ray/traverse.hpp"
#include "raystroke/box_set.hpp"

namespace raystroke {

std::optional<BoxSetHit> BoxSet::search(const Ray& ray, Find find, const Filter& filter) const {
  ray::TraversalRay traversal(tree_, ray);
  BoxSetHit nearest{{HUGE_VAL}, UINT32_MAX};
  ray::traverse(tree_, traversal, [&](std::uint32_t leaf) {
    for (const std::uint32_t index : tree_.leaves()[leaf].primitives) {
      if (index == UINT32_MAX) break;
      const auto hit = ray::intersectSlabs(ray, boxes_[index]);
      if (!hit || hit->tEnter > nearest.tEnter || filter.ignores(index)) continue;
      if (hit->tEnter == nearest.tEnter && index > nearest.index) continue;
      nearest = {*hit, index};
      traversal.shorten(hit->tEnter);
      RAYSTROKE_OBSERVE("bvh.hit", index, hit->tEnter);
      if (find == Find::Any) return false;
    }
    return true;
  });
  return nearest.index == UINT32_MAX ? std::nullopt : std::optional(nearest);
}

Result<Array<BoxSetHit>> BoxSet::raycastAll(const Ray& ray, const Filter& filter) const {
  if (auto failure = ray::checkRay(ray)) return *failure;
  Array<BoxSetHit> hits;
  ray::traverse(tree_, ray::TraversalRay(tree_, ray), [&](std::uint32_t leaf) {
    for (const std::uint32_t index : tree_.leaves()[leaf].primitives) {
      if (index == UINT32_MAX) break;
      if (const auto hit = ray::intersectSlabs(ray, boxes_[index]); hit && !filter.ignores(index))
        hits.push_back({*hit, index});
    }
    return true;
  });
  math::stableSort(hits.data(), hits.size(), [](const BoxSetHit& a, const BoxSetHit& b) {
    return a.tEnter < b.tEnter || (a.tEnter == b.tEnter && a.index < b.index);
  });
  return hits;
}

void BoxSet::cast(std::span<const Ray> rays, Side /*side*/, Find find, double* t, std::int32_t* index) const {
  for (std::size_t each = 0; each < rays.size(); ++each) {
    const auto hit = search(rays[each], find);
    if (!hit) continue;
    t[each] = hit->tEnter;
    index[each] = hit->index;
  }
}

}  // namespace raystroke
