#pragma once

// What can be asked of every kind of World alike. Rays must have been checked.

#include <optional>

#include "raystroke/scene.hpp"

namespace raystroke::ray {

inline constexpr WorldHit miss{std::numeric_limits<double>::infinity(), {}, {}, -1};

/// With `any`, the hit need not be the nearest.
std::optional<WorldHit> firstHit(const World& world, const Ray& ray, Side side, const Filter& filter,
                                 bool any = false);
/// Adds the hits of a world that is not a Scene.
void addAllHits(const World& world, const Ray& ray, Side side, Array<WorldHit>& hits);

/// All zero for an empty world.
Box boundsOf(const World& world);
/// How far rounding to float32 may have moved the world's points.
double roundingOf(const World& world);
/// The same for any point of a box.
double roundingWithin(const Box& bounds);

inline bool admits(const Filter& filter, const Scene::Object& object) {
  return (object.layers & filter.mask) != 0 && !filter.ignores(object.id);
}

std::optional<WorldHit> firstSceneHit(const Scene& scene, Ray ray, Side side, const Filter& filter, bool any);

}  // namespace raystroke::ray
