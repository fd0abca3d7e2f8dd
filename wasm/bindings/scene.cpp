// A matrix or a ray is read from the scratch block.

#include "raystroke/scene.hpp"

#include "filter.hpp"
#include "raystroke/frustum.hpp"

namespace raystroke::bindings {

namespace {

struct SceneHitRecord {
  double t;
  Vec3 point, normal;
  double object, index;
};

SceneHitRecord sceneHitRecord(const WorldHit& hit) {
  return {hit.t, hit.point, hit.normal, double(hit.object), double(hit.index)};
}

/// Calls `use` with the matrix in the precision that it was given in, which tells the scene how flush its
/// objects are.
auto withMatrix(bool single, const auto& use) {
  float rounded[16];
  for (int index = 0; single && index < 16; ++index) rounded[index] = float(scratch[index]);
  return use(single ? FloatSpan(rounded, 16) : FloatSpan(scratch, 16));
}

Result<Scene> createScene() { return Scene(); }

Result<std::uint32_t> add(Scene& scene, const World& world, bool single, std::uint32_t layers) {
  return withMatrix(single, [&](FloatSpan matrix) { return scene.add(world, matrix, layers); });
}

Failure setMatrix(Scene& scene, std::uint32_t object, bool single) {
  return withMatrix(single, [&](FloatSpan matrix) { return scene.setMatrix(object, matrix); });
}

Failure removeObject(Scene& scene, std::uint32_t object) { return scene.remove(object); }

Failure update(Scene& scene) {
  scene.update();
  return {};
}

Result<bool> raycastScene(const Scene& scene, Side side, Address filter) {
  return answer(scene.raycast(readRecord<Ray>(), side, filterAt(filter)), sceneHitRecord);
}

Result<Array<double>> raycastAllInScene(const Scene& scene, Side side, Address filter) {
  return recordsOf(scene.raycastAll(readRecord<Ray>(), side, filterAt(filter)), sceneHitRecord);
}

Frustum frustumOf(std::span<const double> planes) {
  return {{reinterpret_cast<const HalfSpace*>(planes.data()), planes.size() / lengthOf<HalfSpace>}};
}

Result<Array<std::uint32_t>> overlappingFrustum(const World& world, std::span<const double> planes,
                                                Address filter) {
  return overlapping(world, frustumOf(planes), filterAt(filter));
}

Result<bool> overlapsFrustum(const World& world, std::span<const double> planes, Address filter) {
  return overlaps(world, frustumOf(planes), filterAt(filter));
}

}  // namespace

EMSCRIPTEN_BINDINGS(scene) {
  using namespace emscripten;

  bindLayout("sceneHitLayout", Field{"t", &SceneHitRecord::t}, Field{"point", &SceneHitRecord::point},
             Field{"normal", &SceneHitRecord::normal}, Field{"object", &SceneHitRecord::object},
             Field{"index", &SceneHitRecord::index});
  bindLayout("planeLayout", Field{"normal", &HalfSpace::normal}, Field{"constant", &HalfSpace::constant});

  class_<Scene, base<World>>("Scene")
      .class_function("create", guarded<createScene>)
      .function("add", guarded<add>)
      .function("remove", guarded<removeObject>)
      .function("setMatrix", guarded<setMatrix>)
      .function("update", guarded<update>)
      .function("raycast", guarded<raycastScene>)
      .function("raycastAll", guarded<raycastAllInScene>);
  function("overlappingFrustum", guarded<overlappingFrustum>);
  function("overlapsFrustum", guarded<overlapsFrustum>);
}

}  // namespace raystroke::bindings
