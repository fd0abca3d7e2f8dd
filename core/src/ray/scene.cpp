#include "raystroke/scene.hpp"

#include <algorithm>

#include "math/checks.hpp"
#include "math/vec3.hpp"
#include "ray/any_world.hpp"
#include "ray/extent.hpp"

namespace raystroke {

namespace {

using math::magnitudes;

using detail::Affine;

constexpr Error unknownObject = invalidInput("object", "is not in this scene");

Box placedBounds(const Affine& placement, const Box& local) {
  const Vec3 half = (local.max - local.min) * 0.5;
  const Vec3 middle = local.min + half;
  const Affine sizes{
      {magnitudes(placement.columns[0]), magnitudes(placement.columns[1]), magnitudes(placement.columns[2])},
      magnitudes(placement.shift)};
  // The last term holds the rounding of this sum, and of a ray on its way into the object's coordinates.
  const double slack = 0x1p-46 * math::maxComponent(sizes.ofPoint(magnitudes(middle) + half));
  const Vec3 reach = sizes.ofVector(half) + Vec3{slack, slack, slack};
  const Vec3 centre = placement.ofPoint(middle);
  return {centre - reach, centre + reach};
}

Result<Affine> readMatrix(FloatSpan matrix, const World& world) {
  if (matrix.size() == 0) return Affine{{math::worldAxes[0], math::worldAxes[1], math::worldAxes[2]}, {}};
  if (matrix.size() != 16) return invalidInput("matrix", "does not have 16 numbers");
  for (std::size_t index = 0; index < 16; ++index) {
    if (!math::inRange(matrix[index])) return math::outOfRange(matrix[index], "matrix", index);
    // Inverting a matrix leaves its last number a rounding or two from 1.
    if (index % 4 == 3 && std::abs(matrix[index] - double(index == 15)) > (index == 15 ? 1e-6 : 0)) {
      return invalidInput(
          "matrix", "breaks the last row of an affine map, which is 0, 0, 0, 1: is it transposed?", index);
    }
  }
  const auto column = [&](std::size_t at) { return Vec3{matrix[at], matrix[at + 1], matrix[at + 2]}; };
  const Affine placement{{column(0), column(4), column(8)}, column(12)};
  const double mostVolume = length(column(0)) * length(column(4)) * length(column(8));
  if (!(std::abs(placement.determinant()) > std::max(0x1p-44 * mostVolume, 1e-200))) {
    return invalidInput("matrix", "cannot be inverted");
  }
  const Box bounds = placedBounds(placement, ray::boundsOf(world));
  if (!math::inRange(math::maxComponent(math::max(bounds.max, -bounds.min)))) {
    return invalidInput("matrix", "takes the world beyond 1e30");
  }
  return placement;
}

/// The summed areas of the boxes, against that of all: about how many a ray visits.
double costOf(const Bvh& tree, const Box& bounds) {
  float sum = 0;
  for (const Bvh::Node& node : tree.nodes()) {
    simd::F32x4 sizes[3];
    for (int axis = 0; axis < 3; ++axis) {
      sizes[axis] = simd::max(
          simd::load<simd::F32x4>(node.bounds[axis][1]) - simd::load<simd::F32x4>(node.bounds[axis][0]),
          simd::F32x4{});
    }
    const simd::F32x4 areas = sizes[0] * sizes[1] + sizes[1] * sizes[2] + sizes[2] * sizes[0];
    sum += areas[0] + areas[1] + areas[2] + areas[3];
  }
  return 1 + sum / (ray::Extent::of(tree.frame(), bounds).halfArea() + 0x1p-40);
}

}  // namespace

Scene::Scene() : World(Kind::Scene) { update(); }

Scene::Object* Scene::find(std::uint32_t id) {
  // Until something is removed, an id is its place.
  if (id < objects_.size() && objects_[id].id == id) return &objects_[id];
  Object* const found = std::ranges::lower_bound(objects_, id, {}, &Object::id);
  return found != objects_.end() && found->id == id ? found : nullptr;
}

Result<std::uint32_t> Scene::add(const World& world, FloatSpan matrix, std::uint32_t layers) {
  if (world.kind() == Kind::Scene || world.dimensions() != 3) {
    return invalidInput("world", "is not a Mesh, a 3D BoxSet or a Terrain");
  }
  if (objects_.size() == limits::primitives || nextId_ == INT32_MAX)
    return limitExceeded("the scene", "has too many objects");
  const Result<Affine> placement = readMatrix(matrix, world);
  if (!placement) return placement.error();
  objects_.push_back({*placement, &world, nextId_, layers, matrix.size() > 0 && matrix.single()});
  builtCost_ = 0;
  return nextId_++;
}

Failure Scene::remove(std::uint32_t object) {
  Object* const found = find(object);
  if (found == nullptr) return unknownObject;
  std::copy(found + 1, objects_.end(), found);
  objects_.pop_back();
  builtCost_ = 0;
  return std::nullopt;
}

Failure Scene::setMatrix(std::uint32_t object, FloatSpan matrix) {
  Object* const found = find(object);
  if (found == nullptr) return unknownObject;
  const Result<Affine> placement = readMatrix(matrix, *found->world);
  if (!placement) return placement.error();
  found->placement = *placement;
  found->singlePrecision = matrix.size() > 0 && matrix.single();
  return std::nullopt;
}

void Scene::update() {
  Array<Box> boxes(objects_.size());
  terrains_.clear();
  bounds_ = {};
  rounding_ = 0;
  for (std::uint32_t place = 0; place < objects_.size(); ++place) {
    const Object& object = objects_[place];
    const auto& [x, y, z] = object.placement.columns;
    const Box& box = boxes[place] = placedBounds(object.placement, ray::boundsOf(*object.world));
    bounds_ = place == 0 ? box : Box{math::min(bounds_.min, box.min), math::max(bounds_.max, box.max)};
    const double stretch = math::maxComponent(magnitudes(x) + magnitudes(y) + magnitudes(z));
    rounding_ = math::max(rounding_, stretch * ray::roundingOf(*object.world) +
                                         (object.singlePrecision ? ray::roundingWithin(box) : 0));
    if (object.world->kind() == Kind::Terrain) terrains_.push_back(place);
  }

  const Bvh::Frame frame = Bvh::Frame::around(bounds_);
  Array<Bvh::Item> items(boxes.size());
  for (std::uint32_t place = 0; place < boxes.size(); ++place)
    items[place] = ray::Extent::of(frame, boxes[place]).toItem(place);
  if (builtCost_ > 0) {
    tree_.refit(frame, items);
    // Objects that have drifted apart make a refitted tree slow.
    if (costOf(tree_, bounds_) < 2 * builtCost_) return;
  }
  Bvh built;
  built.build(frame, items);
  tree_ = std::move(built);
  builtCost_ = costOf(tree_, bounds_);
}

}  // namespace raystroke
