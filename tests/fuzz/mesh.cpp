// Any mesh or set of boxes answers as a loop over its primitives does, and a closed mesh lets no ray out.

#include "input.hpp"
#include "ray/brute_force.hpp"
#include "raystroke/box_set.hpp"

using namespace raystroke;
using fuzz::require;

namespace {

Vec3 readPoint(FuzzedDataProvider& input) {
  return {fuzz::coordinate(input), fuzz::coordinate(input), fuzz::coordinate(input)};
}

void checkRays(const Mesh& mesh, const test::Scene& scene, const std::vector<Ray>& rays, Side side) {
  const test::Batch batch(mesh, rays, {rays[0].near, rays[0].far, side});
  require(!batch.failed, "good rays are accepted");
  for (std::size_t each = 0; each < rays.size(); ++each) {
    const std::vector<MeshHit> expected = test::everyHit(scene, rays[each], side);
    const auto hit = *mesh.raycast(rays[each], side);
    const Array<MeshHit> all = *mesh.raycastAll(rays[each], side);
    require(hit.has_value() == !expected.empty() && all.empty() == !hit, "hits where brute force does");
    require(batch.occluded[each] == hit.has_value() && (batch.index[each] >= 0) == hit.has_value(),
            "batches hit alike");
    if (!hit) continue;
    require(hit->t == expected[0].t && hit->triangle == expected[0].triangle, "the nearest hit");
    require(batch.t[each] == hit->t && batch.index[each] == int(hit->triangle), "batches find the same hit");
    require(all.size() <= expected.size() && all[0].t == hit->t, "raycastAll starts with the nearest");
    require(std::abs(length(hit->normal) - 1) < 1e-12, "unit normal");
    require(hit->u >= 0 && hit->v >= 0 && hit->u + hit->v < 1 + 1e-15, "the hit is in the triangle");
  }
}

/// Enough rays from one point to be traced in tiles: the given ones, and others at the mesh's vertices.
void checkFan(const Mesh& mesh, const test::Scene& scene, std::vector<Ray> rays, Side side) {
  const Ray first = rays[0];
  for (std::size_t index = 0; index < scene.count(); ++index) {
    const Vec3 way = scene.triangle(index).b - first.origin;
    if (dot(way, first.direction) > 0.8 * length(way) * length(first.direction))
      rays.push_back({first.origin, way, first.near, first.far});
  }
  const std::size_t distinct = rays.size();
  for (std::size_t each = 0; rays.size() < 260; ++each) rays.push_back(rays[each]);
  const test::Batch batch(mesh, rays, {first.near, first.far, side});
  for (std::size_t each = 0; each < distinct; ++each) {
    const auto hit = *mesh.raycast(rays[each], side);
    require(batch.index[each] == (hit ? int(hit->triangle) : -1) && batch.occluded[each] == hit.has_value(),
            "a fan finds the same hit");
  }
}

void checkBoxes(const test::Scene& scene, const Ray& ray) {
  std::vector<Box> boxes;
  std::vector<double> numbers;
  for (std::size_t index = 0; index < scene.count(); ++index) {
    auto [min, max, unused] = scene.triangle(index);
    for (int axis = 0; axis < 3; ++axis) {
      if (min[axis] > max[axis]) std::swap(min[axis], max[axis]);
    }
    boxes.push_back({min, max});
    numbers.insert(numbers.end(), {min.x, min.y, min.z, max.x, max.y, max.z});
  }
  double nearest = HUGE_VAL;
  for (const Box& box : boxes) {
    if (const auto hit = *intersectBox(ray, box)) nearest = std::min(nearest, hit->tEnter);
  }
  const auto hit = *BoxSet::create(numbers)->raycast(ray);
  require((hit ? hit->tEnter : HUGE_VAL) == nearest, "the nearest box");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const test::Placement place = input.PickValueInArray(test::placements);
  const Side side = input.PickValueInArray({Side::Both, Side::Front, Side::Back});
  const bool refit = input.ConsumeBool();
  const Vec3 origin = place(readPoint(input) * input.PickValueInArray({1.0, 1.0, 1e6}));
  const Vec3 target = place(readPoint(input));
  const Vec3 step = readPoint(input) * (place.scale / 256);
  const double near = input.ConsumeBool() ? fuzz::coordinate(input) : 0;
  const double far = input.ConsumeBool() ? fuzz::coordinate(input) : HUGE_VAL;

  // Tetrahedra, which are closed however flat or tangled they are.
  test::Scene scene;
  while (input.remaining_bytes() > 0 && scene.count() < 160) {
    const std::uint32_t a = scene.add(readPoint(input)), b = scene.add(readPoint(input)),
                        c = scene.add(readPoint(input)), d = scene.add(readPoint(input));
    scene.indices.insert(scene.indices.end(), {a, c, b, a, b, d, b, c, d, c, a, d});
  }
  test::Scene before = scene;
  scene = place(scene);
  std::reverse(before.positions.begin(), before.positions.end());
  Mesh mesh = refit ? before.mesh() : scene.mesh();
  if (refit) require(!mesh.refit(scene.positions), "good positions are accepted");

  std::vector<Ray> rays;
  for (int pixel = 0; pixel < 16; ++pixel) {
    const Vec3 direction = target - origin + step * pixel;
    if (direction != Vec3{}) rays.push_back({origin, direction, near, far});
  }
  if (rays.empty()) return 0;
  checkRays(mesh, scene, rays, side);
  checkFan(mesh, scene, rays, side);
  checkBoxes(scene, rays[0]);

  // A whole line that enters a closed surface must leave it.
  const Ray line{origin, rays[0].direction, -1e30};
  require(mesh.raycast(line, Side::Front)->has_value() == mesh.raycast(line, Side::Back)->has_value(),
          "no leak");

  if (const auto closest = *mesh.closestPoint(target)) {
    const double tolerance = 1e-7 * place.scale + 1e-14 * place.offset;
    require(std::abs(closest->distance - test::distanceToScene(scene, target)) <= tolerance,
            "the closest point");
    require(mesh.contains(target).ok(), "a good point is accepted");
  }
  return 0;
}
