// The recipes run a few times for each picture, so they take their arguments and give their answers by name.

#include "boundary.hpp"
#include "recipes/collisions.hpp"
#include "recipes/lines.hpp"
#include "recipes/rays.hpp"

namespace raystroke::bindings {

namespace {

using namespace recipes;

struct BodyPlace {
  Vec3 center, halfExtents;
  /// A quaternion's x, y and z, and its w. In 2D, `turn.z` is an angle.
  Vec3 turn;
  double turnW;
};

struct Collision {
  int dimensions;
  BodyPlace body, wall;
  Vec3 translation, spin;

  Body bodyAt(const BodyPlace& place) const {
    const Vec3 turn = dimensions == 2 ? place.turn : spinOfQuaternion(place.turn, place.turnW);
    return moved({dimensions, place.center, place.halfExtents}, {.spin = turn}, 1);
  }
};

struct TriangleAnswer {
  double t, u, v;
};

struct OverlapAnswer {
  Vec3 normal, vertex;
  double depth;
};

struct HalfStepsAnswer {
  bool stopped;
  double time, reached;
  int halvings;
  Vec3 point, normal, center;
};

struct CornerAnswer {
  double time;
  Vec3 point;
};

std::optional<TriangleAnswer> recipeTriangle(Vec3 origin, Vec3 direction, Vec3 a, Vec3 b, Vec3 c,
                                             double epsilon, double slack) {
  const auto hit = mollerTrumbore(origin, direction, a, b, c, {epsilon, slack});
  if (!hit) return {};
  return TriangleAnswer{hit->t, hit->u, hit->v};
}

bool recipeBox(Vec3 origin, Vec3 direction, Vec3 min, Vec3 max, int dimensions) {
  return clampedSlabs(origin, direction, {min, max}, dimensions);
}

std::optional<OverlapAnswer> recipeOverlap(const Collision& given) {
  const auto overlap =
      overlapAtEnd(given.bodyAt(given.body), {given.translation, given.spin}, given.bodyAt(given.wall));
  if (!overlap) return {};
  return OverlapAnswer{overlap->normal, overlap->vertex, overlap->depth};
}

std::optional<HalfStepsAnswer> recipeHalfSteps(const Collision& given, double threshold,
                                               bool measureFromFace) {
  const auto found = halfSteps(given.bodyAt(given.body), {given.translation, given.spin},
                               given.bodyAt(given.wall), {threshold, measureFromFace});
  if (!found) return {};
  return HalfStepsAnswer{found->stopped, found->time,   found->reached, found->count,
                         found->point,   found->normal, found->center};
}

std::optional<CornerAnswer> recipeCornerRays(const Collision& given) {
  const auto hit = cornerRays(given.bodyAt(given.body), given.translation, given.bodyAt(given.wall));
  if (!hit) return {};
  return CornerAnswer{hit->time, hit->point};
}

template <auto Recipe>
Result<Strip> recipeStrip(std::span<const double> coords, double width) {
  return Recipe({reinterpret_cast<const Vec2*>(coords.data()), coords.size() / 2}, width / 2);
}

}  // namespace

EMSCRIPTEN_BINDINGS(recipes) {
  using namespace emscripten;

  value_object<BodyPlace>("BodyPlace")
      .field("center", &BodyPlace::center)
      .field("halfExtents", &BodyPlace::halfExtents)
      .field("turn", &BodyPlace::turn)
      .field("turnW", &BodyPlace::turnW);
  value_object<Collision>("Collision")
      .field("dimensions", &Collision::dimensions)
      .field("body", &Collision::body)
      .field("wall", &Collision::wall)
      .field("translation", &Collision::translation)
      .field("spin", &Collision::spin);

  value_object<TriangleAnswer>("TriangleAnswer")
      .field("t", &TriangleAnswer::t)
      .field("u", &TriangleAnswer::u)
      .field("v", &TriangleAnswer::v);
  value_object<OverlapAnswer>("OverlapAnswer")
      .field("normal", &OverlapAnswer::normal)
      .field("vertex", &OverlapAnswer::vertex)
      .field("depth", &OverlapAnswer::depth);
  value_object<HalfStepsAnswer>("HalfStepsAnswer")
      .field("stopped", &HalfStepsAnswer::stopped)
      .field("time", &HalfStepsAnswer::time)
      .field("reached", &HalfStepsAnswer::reached)
      .field("halvings", &HalfStepsAnswer::halvings)
      .field("point", &HalfStepsAnswer::point)
      .field("normal", &HalfStepsAnswer::normal)
      .field("center", &HalfStepsAnswer::center);
  value_object<CornerAnswer>("CornerAnswer")
      .field("time", &CornerAnswer::time)
      .field("point", &CornerAnswer::point);
  register_optional<TriangleAnswer>();
  register_optional<OverlapAnswer>();
  register_optional<HalfStepsAnswer>();
  register_optional<CornerAnswer>();
  class_<Strip>("Strip")
      .property("positions", arrayProperty<&Strip::positions>)
      .property("indices", arrayProperty<&Strip::indices>)
      .property("sources", arrayProperty<&Strip::sources>);

  function("recipeTriangle", &recipeTriangle);
  function("recipeBox", &recipeBox);
  function("recipeOverlap", &recipeOverlap);
  function("recipeHalfSteps", &recipeHalfSteps);
  function("recipeCornerRays", &recipeCornerRays);
  function("recipeMiterStrip", guarded<recipeStrip<miterStrip>>);
  function("recipeCapsules", guarded<recipeStrip<segmentCapsules>>);
}

}  // namespace raystroke::bindings
