#include "math/observe.hpp"
#include "recipes/collisions.hpp"

namespace raystroke::recipes {
namespace {

/// The candidates of the separating axis test: both boxes' face normals and, in 3D, the cross product of
/// each pair of edges.
struct SeparatingAxes {
  std::array<Vec3, 15> items;
  int count = 0;

  SeparatingAxes(const Body& body, const Body& wall) {
    for (int axis = 0; axis < wall.dimensions; ++axis) add(wall.axes[axis]);
    for (int axis = 0; axis < body.dimensions; ++axis) add(body.axes[axis]);
    if (body.dimensions == 2) return;
    for (const Vec3 edge : body.axes) {
      for (const Vec3 other : wall.axes) add(cross(edge, other));
    }
  }

  /// Parallel edges give no direction, and parallel faces give the same one twice.
  void add(Vec3 direction) {
    constexpr double parallel = 1e-9;
    if (length(direction) < parallel) return;
    const Vec3 unit = direction / length(direction);
    for (int index = 0; index < count; ++index) {
      if (length(cross(items[index], unit)) < parallel) return;
    }
    items[count++] = unit;
  }
};

}  // namespace

std::optional<Overlap> overlapAtEnd(const Body& start, const Move& move, const Body& wall) {
  // Fault: nothing between the start and the end is looked at.
  const Body body = moved(start, move, 1);
  RAYSTROKE_OBSERVE("recipe.overlap.move", body.center);

  Overlap shallowest{.depth = INFINITY};
  const SeparatingAxes axes(body, wall);
  for (int index = 0; index < axes.count; ++index) {
    const Vec3 axis = axes.items[index];
    const double offset = dot(body.center - wall.center, axis);
    const double depth = body.radiusAlong(axis) + wall.radiusAlong(axis) - std::abs(offset);
    const Vec3 normal = offset < 0 ? Vec3{} - axis : axis;
    if (depth < shallowest.depth) {
      shallowest = {normal, depth};
      RAYSTROKE_OBSERVE("branch");
    }
    RAYSTROKE_OBSERVE("recipe.overlap.axis", normal, depth);
    if (depth <= 0) return std::nullopt;
  }

  shallowest.vertex = body.corner(0);
  for (int corner = 1; corner < body.cornerCount(); ++corner) {
    if (dot(body.corner(corner) - shallowest.vertex, shallowest.normal) >= 0) continue;
    shallowest.corner = corner;
    shallowest.vertex = body.corner(corner);
    RAYSTROKE_OBSERVE("branch");
  }
  RAYSTROKE_OBSERVE("recipe.overlap.deepest", shallowest.normal, shallowest.depth, shallowest.vertex);
  return shallowest;
}

}  // namespace raystroke::recipes
