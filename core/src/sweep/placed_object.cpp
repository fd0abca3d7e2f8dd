// An object is searched in its own coordinates, with a box that holds the mover there. What the search finds
// is then placed in the scene, where the mover has its true shape, however the map stretches or shears.

#include "sweep/primitives.hpp"

namespace raystroke::detail::sweep {

namespace {

using math::magnitudes;

constexpr Vec3 cubeCorners[] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};

Body placedBox(const Body& local, const Affine& placement) {
  const auto& [x, y, z] = placement.columns;
  const auto isAlongAxis = [](Vec3 column) {
    return int(column.x != 0) + int(column.y != 0) + int(column.z != 0) == 1;
  };
  if (isAlongAxis(x) && isAlongAxis(y) && isAlongAxis(z)) {
    const Vec3 first = placement.ofPoint(local.bounds.min);
    const Vec3 second = placement.ofPoint(local.bounds.max);
    return alignedBody({min(first, second), max(first, second)}, false);
  }
  const Vec3 arms[] = {x * local.half.x, y * local.half.y, z * local.half.z};
  const Vec3 reach = magnitudes(arms[0]) + magnitudes(arms[1]) + magnitudes(arms[2]);
  Body body = local;
  body.center = placement.ofPoint(local.center);
  body.bounds = {body.center - reach, body.center + reach};
  for (int axis = 0; axis < 3; ++axis) body.axes[axis] = normalize(placement.columns[axis]);
  const auto& [u, v, w] = body.axes;
  if (std::abs(dot(u, v)) + std::abs(dot(v, w)) + std::abs(dot(w, u)) <= 0x1p-49) {
    body.core = Body::Core::Box;
    body.half = {length(arms[0]), length(arms[1]), length(arms[2])};
    return body;
  }
  body.core = Body::Core::Hull;
  body.points = cubeCorners;
  body.mean = {};
  for (int axis = 0; axis < 3; ++axis) body.axes[axis] = arms[axis];
  return body;
}

Body placed(const Body& local, const Affine& placement) {
  if (local.isBox()) return placedBox(local, placement);
  Body body = local;
  body.center = placement.ofPoint(local.center);
  for (Vec3& corner : body.corners) corner = placement.ofVector(corner);
  if (body.core == Body::Core::Column) body.down = -normalize(placement.columns[2]);
  return body;
}

}  // namespace

double visitObject(const Scene::Object& object, const SweptVolume& swept, double limit, Visitor visitor) {
  const InverseAffine inverse(object.placement);
  const Body& mover = swept.mover;
  double half[3];
  double stretch = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3& row = inverse.rows[axis];
    half[axis] =
        max(dot(mover.support(row), row), -dot(mover.support(-row), row)) + mover.radius * length(row);
    stretch = max(stretch, length(row));
  }
  const Vec3 centre = inverse.ofPoint(mover.center);
  const Vec3 reach{half[0], half[1], half[2]};
  Body holder = alignedBody({centre - reach, centre + reach}, false);
  holder.thickness = mover.thickness * stretch;

  const auto placeAndVisit = [&](const Body& local, std::int32_t index) {
    Body body = placed(local, object.placement);
    body.object = std::int32_t(object.id);
    return limit = visitor(body, index);
  };
  Primitives(*object.world)
      .visit({holder, swept.margin * stretch, inverse.ofVector(swept.velocity), limit}, placeAndVisit);
  return limit;
}

}  // namespace raystroke::detail::sweep
