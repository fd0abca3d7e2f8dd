// Single queries read their input from the scratch block, write their answer over it, and return 1 for a hit.

#include <initializer_list>

#include "boundary.hpp"
#include "recipes/collisions.hpp"
#include "recipes/lines.hpp"
#include "recipes/rays.hpp"

namespace raystroke::recipes {
namespace {

using boundary::scratch;
using boundary::Status;

Vec3 vectorAt(int at) { return {scratch[at], scratch[at + 1], scratch[at + 2]}; }

Status answer(std::initializer_list<Vec3> vectors, std::initializer_list<double> numbers) {
  double* next = scratch;
  for (const Vec3 vector : vectors) {
    for (int axis = 0; axis < 3; ++axis) *next++ = vector[axis];
  }
  for (const double number : numbers) *next++ = number;
  return 1;
}

/// Ten numbers: centre, half extents and quaternion. In 2D the quaternion's place holds an angle.
Body bodyAt(int at, int dimensions) {
  const Vec3 spin =
      dimensions == 2 ? Vec3{0, 0, scratch[at + 6]} : spinOfQuaternion(vectorAt(at + 6), scratch[at + 9]);
  return moved({dimensions, vectorAt(at), vectorAt(at + 3)}, {.spin = spin}, 1);
}

struct Scene {
  Body body;
  Body wall;
  Move move;

  explicit Scene(int dimensions)
      : body(bodyAt(0, dimensions)), wall(bodyAt(10, dimensions)), move{vectorAt(20), vectorAt(23)} {}
};

Status recipeTriangle(double determinant, double slack) {
  const auto hit =
      mollerTrumbore(vectorAt(0), vectorAt(3), vectorAt(6), vectorAt(9), vectorAt(12), {determinant, slack});
  return hit ? answer({}, {hit->t, hit->u, hit->v}) : 0;
}

Status recipeBox(int dimensions) {
  return clampedSlabs(vectorAt(0), vectorAt(3), {vectorAt(6), vectorAt(9)}, dimensions) ? 1 : 0;
}

Status recipeOverlap(int dimensions) {
  const Scene scene(dimensions);
  const auto overlap = overlapAtEnd(scene.body, scene.move, scene.wall);
  return overlap ? answer({overlap->normal, overlap->vertex}, {overlap->depth}) : 0;
}

Status recipeHalfSteps(int dimensions, double threshold, int measureFromFace) {
  const Scene scene(dimensions);
  const auto found = halfSteps(scene.body, scene.move, scene.wall, {threshold, measureFromFace != 0});
  if (!found) return 0;
  return answer({found->point, found->normal, found->center},
                {found->time, found->reached, static_cast<double>(found->count), found->stopped ? 1.0 : 0.0});
}

Status recipeCornerRays(int dimensions) {
  const Scene scene(dimensions);
  const auto hit = cornerRays(scene.body, scene.move.translation, scene.wall);
  return hit ? answer({hit->point}, {hit->time}) : 0;
}

template <auto Recipe>
Status recipeStrip(boundary::Address points, std::uint32_t count, double width) {
  Strip strip = Recipe(boundary::spanAt<const Vec2>(points, count), width / 2);
  boundary::publish(0, std::move(strip.positions));
  boundary::publish(1, std::move(strip.indices));
  boundary::publish(2, std::move(strip.sources));
  return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(recipes) {
  boundary::bind<recipeTriangle>("recipeTriangle");
  boundary::bind<recipeBox>("recipeBox");
  boundary::bind<recipeOverlap>("recipeOverlap");
  boundary::bind<recipeHalfSteps>("recipeHalfSteps");
  boundary::bind<recipeCornerRays>("recipeCornerRays");
  boundary::bind<recipeStrip<miterStrip>>("recipeMiterStrip");
  boundary::bind<recipeStrip<segmentCapsules>>("recipeCapsules");
}

}  // namespace raystroke::recipes
