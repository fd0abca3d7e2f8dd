// A ray is taken into each object's own coordinates, where its t is unchanged and the object is watertight.

#include "math/sort.hpp"
#include "math/vec3.hpp"
#include "ray/any_world.hpp"
#include "ray/checks.hpp"
#include "ray/traversal_ray.hpp"
#include "ray/traverse.hpp"

namespace raystroke {

namespace {

/// One object as a ray sees it.
class PlacedRay {
 public:
  PlacedRay(const Scene::Object& object, const Ray& ray, Side side)
      : object_(object),
        inverse_(object.placement),
        // A mirror turns a triangle's winding round, but leaves a solid's outside where it was.
        flips_(object.world->kind() == World::Kind::Mesh && object.placement.determinant() < 0),
        local{inverse_.ofPoint(ray.origin), inverse_.ofVector(ray.direction), ray.near, ray.far},
        side(!flips_ || side == Side::Both ? side
             : side == Side::Front         ? Side::Back
                                           : Side::Front) {}

  WorldHit toWorld(const WorldHit& hit) const {
    const Vec3 normal = math::normalize(inverse_.normalFromLocal(flips_ ? -hit.normal : hit.normal));
    // Adding zero turns -0 into 0.
    return {hit.t, object_.placement.ofPoint(hit.point), normal + Vec3{}, hit.index,
            std::int32_t(object_.id)};
  }

 private:
  const Scene::Object& object_;
  detail::InverseAffine inverse_;
  bool flips_;

 public:
  const Ray local;
  const Side side;
};

/// Calls `visit(object)` for the objects that the filter admits and the ray may reach, until it returns
/// false.
void visitObjects(const Scene& scene, const ray::TraversalRay& traversal, const Filter& filter,
                  const auto& visit) {
  ray::traverse(scene.tree(), traversal, [&](std::uint32_t leaf) {
    for (const std::int32_t place : scene.tree().leaves()[leaf].primitives) {
      if (place >= 0 && ray::admits(filter, scene.objects()[place]) && !visit(scene.objects()[place]))
        return false;
    }
    return true;
  });
}

}  // namespace

std::optional<WorldHit> ray::firstSceneHit(const Scene& scene, Ray ray, Side side, const Filter& filter,
                                           bool any) {
  TraversalRay traversal(scene.tree(), ray);
  std::optional<WorldHit> nearest;
  visitObjects(scene, traversal, filter, [&](const Scene::Object& object) {
    const PlacedRay placed(object, ray, side);
    const std::optional<WorldHit> hit = firstHit(*object.world, placed.local, placed.side, {}, any);
    if (!hit || (nearest && hit->t == nearest->t && std::int32_t(object.id) > nearest->object)) return true;
    nearest = placed.toWorld(*hit);
    ray.far = hit->t;
    traversal.shorten(ray.far);
    return !any;
  });
  return nearest;
}

Result<std::optional<WorldHit>> Scene::raycast(const Ray& ray, Side side, const Filter& filter) const {
  if (auto failure = ray::checkRay(ray)) return *failure;
  return ray::firstSceneHit(*this, ray, side, filter, false);
}

Result<Array<WorldHit>> Scene::raycastAll(const Ray& ray, Side side, const Filter& filter) const {
  if (auto failure = ray::checkRay(ray)) return *failure;
  Array<WorldHit> hits;
  visitObjects(*this, ray::TraversalRay(tree_, ray), filter, [&](const Object& object) {
    const PlacedRay placed(object, ray, side);
    const std::size_t first = hits.size();
    ray::addAllHits(*object.world, placed.local, placed.side, hits);
    for (std::size_t each = first; each < hits.size(); ++each) hits[each] = placed.toWorld(hits[each]);
    return true;
  });
  math::stableSort(hits.data(), hits.size(), [](const WorldHit& a, const WorldHit& b) {
    return a.t < b.t || (a.t == b.t && a.object < b.object);
  });
  return hits;
}

void Scene::cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const {
  for (const Ray& ray : rays) {
    const WorldHit hit = ray::firstSceneHit(*this, ray, side, {}, find == Find::Any).value_or(ray::miss);
    *t++ = hit.t;
    *index++ = hit.index;
  }
}

}  // namespace raystroke
