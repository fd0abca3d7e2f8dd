// Single queries read their arguments from the scratch block, and write what they found over them.

#include "raystroke/ray.hpp"

#include "boundary.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "surface.hpp"

namespace raystroke::bindings {

namespace {

struct TriangleQuery {
  Ray ray;
  Vec3 a, b, c;
};

struct BoxQuery {
  Ray ray;
  Vec3 min, max;
};

struct BoxHitRecord {
  double tEnter, tExit, inside;
  Vec3 normal;
  double index;
};

struct ClosestPointRecord {
  Vec3 point;
  double distance, triangle;
};

constexpr auto boxHitRecord = [](const BoxHit& hit, double index = 0) {
  return BoxHitRecord{hit.tEnter, hit.tExit, double(hit.inside), hit.normal, index};
};

Result<bool> hitTriangle(Side side) {
  const auto [ray, a, b, c] = readRecord<TriangleQuery>();
  return answer(intersectTriangle(ray, Triangle{a, b, c}, side), triangleHitRecord);
}

Result<bool> hitBox() {
  const auto [ray, min, max] = readRecord<BoxQuery>();
  return answer(intersectBox(ray, Box{min, max}), boxHitRecord);
}

Failure raycastMany(const World& world, Numbers rays, std::span<double> t, std::span<std::int32_t> index,
                    const BatchOptions& options) {
  return world.raycastMany(rays.span(), t, index, options);
}

Failure occludedMany(const World& world, Numbers rays, std::span<std::uint8_t> occluded,
                     const BatchOptions& options) {
  return world.occludedMany(rays.span(), occluded, options);
}

Result<Mesh> createSoup(Numbers positions) { return Mesh::create(positions.span()); }

Result<Mesh> createIndexed(Numbers positions, std::span<const std::uint32_t> indices) {
  return Mesh::create(positions.span(), std::optional(indices));
}

Result<BoxSet> createBoxSet(Numbers boxes, int dimensions) {
  return BoxSet::create(boxes.span(), dimensions);
}

template <class T>
Failure refit(T& world, Numbers numbers) {
  return world.refit(numbers.span());
}

/// One TriangleHitRecord after another.
Result<Array<double>> raycastAll(const Mesh& mesh, Side side, Address filter) {
  return recordsOf(mesh.raycastAll(readRecord<Ray>(), side, filterAt(filter)), meshHitRecord);
}

/// NaN where there is no surface.
Result<double> heightAt(const Mesh& mesh, double a, double b, Up up) {
  const auto height = mesh.heightAt(a, b, up);
  if (height.failed()) return height.error();
  return height->value_or(std::numeric_limits<double>::quiet_NaN());
}

Result<bool> closestPoint(const Mesh& mesh) {
  return answer(mesh.closestPoint(readRecord<Vec3>()), [](const ClosestPoint& closest) {
    return ClosestPointRecord{closest.point, closest.distance, double(closest.triangle)};
  });
}

Result<bool> contains(const Mesh& mesh) { return mesh.contains(readRecord<Vec3>()); }

Result<bool> raycastBoxSet(const BoxSet& set, Address filter) {
  return answer(set.raycast(readRecord<Ray>(), filterAt(filter)),
                [](const BoxSetHit& hit) { return boxHitRecord(hit, hit.index); });
}

/// One BoxHitRecord after another.
Result<Array<double>> raycastAllBoxes(const BoxSet& set, Address filter) {
  return recordsOf(set.raycastAll(readRecord<Ray>(), filterAt(filter)),
                   [](const BoxSetHit& hit) { return boxHitRecord(hit, hit.index); });
}

Result<Array<std::uint32_t>> pairs(const BoxSet& set) { return set.pairs(); }

void bindLayouts() {
  bindLayout("filterLayout", Field{"ignore", &FilterRecord::ignore}, Field{"mask", &FilterRecord::mask});
  bindLayout("rayLayout", Field{"origin", &Ray::origin}, Field{"direction", &Ray::direction},
             Field{"near", &Ray::near}, Field{"far", &Ray::far});
  bindLayout("triangleQueryLayout", Field{"ray", &TriangleQuery::ray}, Field{"a", &TriangleQuery::a},
             Field{"b", &TriangleQuery::b}, Field{"c", &TriangleQuery::c});
  bindLayout("boxQueryLayout", Field{"ray", &BoxQuery::ray}, Field{"min", &BoxQuery::min},
             Field{"max", &BoxQuery::max});
  bindLayout("triangleHitLayout", Field{"t", &TriangleHitRecord::t}, Field{"u", &TriangleHitRecord::u},
             Field{"v", &TriangleHitRecord::v}, Field{"point", &TriangleHitRecord::point},
             Field{"normal", &TriangleHitRecord::normal}, Field{"frontFace", &TriangleHitRecord::frontFace},
             Field{"triangle", &TriangleHitRecord::triangle});
  bindLayout("boxHitLayout", Field{"tEnter", &BoxHitRecord::tEnter}, Field{"tExit", &BoxHitRecord::tExit},
             Field{"inside", &BoxHitRecord::inside}, Field{"normal", &BoxHitRecord::normal},
             Field{"index", &BoxHitRecord::index});
  bindLayout("closestPointLayout", Field{"point", &ClosestPointRecord::point},
             Field{"distance", &ClosestPointRecord::distance},
             Field{"triangle", &ClosestPointRecord::triangle});
}

}  // namespace

EMSCRIPTEN_BINDINGS(ray) {
  using namespace emscripten;

  bindLayouts();
  enum_<Side>("Side").value("both", Side::Both).value("front", Side::Front).value("back", Side::Back);
  enum_<Up>("Up").value("z", Up::Z).value("y", Up::Y);
  value_object<BatchOptions>("BatchOptions")
      .field("near", &BatchOptions::near)
      .field("far", &BatchOptions::far)
      .field("side", &BatchOptions::side)
      .field("objects", &BatchOptions::objects)
      .field("normals", &BatchOptions::normals)
      .field(
          "filter", +[](const BatchOptions&) { return Address(0); },
          +[](BatchOptions& options, Address filter) { options.filter = filterAt(filter); });

  function("hitTriangle", guarded<hitTriangle>);
  function("hitBox", guarded<hitBox>);

  class_<World>("World")
      .function("raycastMany", guarded<raycastMany>)
      .function("occludedMany", guarded<occludedMany>);
  class_<Mesh, base<World>>("Mesh")
      .class_function("createSoup", guarded<createSoup>)
      .class_function("createIndexed", guarded<createIndexed>)
      .function("raycast", guarded<raycastSurface<Mesh>>)
      .function("raycastAll", guarded<raycastAll>)
      .function("heightAt", guarded<heightAt>)
      .function("closestPoint", guarded<closestPoint>)
      .function("contains", guarded<contains>)
      .function("refit", guarded<refit<Mesh>>);
  class_<BoxSet, base<World>>("BoxSet")
      .class_function("create", guarded<createBoxSet>)
      .function("raycast", guarded<raycastBoxSet>)
      .function("raycastAll", guarded<raycastAllBoxes>)
      .function("pairs", guarded<pairs>)
      .function("refit", guarded<refit<BoxSet>>);
}

}  // namespace raystroke::bindings
