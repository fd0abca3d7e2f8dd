#pragma once

// Small worlds of each kind, drawn from any source of numbers, together with their primitives as solids.

#include <memory>
#include <vector>

#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "raystroke/terrain.hpp"
#include "sweep/oracle.hpp"
#include "sweep/scenes.hpp"

namespace raystroke::test {

struct TestWorld {
  std::unique_ptr<World> world;
  /// By index. A Terrain's triangles stand on deep columns.
  std::vector<Solid> parts;

  /// The signed distance to one part, or infinity where their bounds are more than 1 apart.
  double distanceTo(const Solid& solid, std::size_t part) const {
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      if (gapAlong(solid, parts[part], axis) > 1 || gapAlong(solid, parts[part], -axis) > 1) return HUGE_VAL;
    }
    return signedDistance(solid, parts[part], world->dimensions());
  }

  double distanceTo(const Solid& solid) const {
    double least = HUGE_VAL;
    for (std::size_t part = 0; part < parts.size(); ++part) least = std::min(least, distanceTo(solid, part));
    return least;
  }
};

inline TestWorld worldOfBoxes(const std::vector<Box>& boxes, int dimensions) {
  TestWorld result{std::make_unique<BoxSet>(*BoxSet::create(boxes, dimensions))};
  for (const Box& box : boxes) result.parts.push_back(solidOf(box));
  return result;
}

inline TestWorld randomBoxes(Scenes& scenes) {
  std::vector<Box> boxes(1 + scenes.choice(6));
  for (Box& box : boxes) {
    box.min = scenes.vector();
    box.max = box.min + scenes.half() * 4;
  }
  return worldOfBoxes(boxes, scenes.dimensions);
}

inline TestWorld randomTriangles(Scenes& scenes) {
  TestWorld result;
  std::vector<Vec3> corners;
  for (int count = 1 + scenes.choice(10); count > 0; --count) {
    const Solid triangle{{scenes.vector(), scenes.vector(), scenes.vector()}};
    result.parts.push_back(triangle);
    corners.insert(corners.end(), triangle.points.begin(), triangle.points.end());
  }
  result.world = std::make_unique<Mesh>(*Mesh::create(corners));
  return result;
}

inline TestWorld randomTerrain(Scenes& scenes) {
  std::vector<double> heights(9);
  for (double& height : heights) height = scenes.number() / 4 - 2;
  auto terrain = std::make_unique<Terrain>(*Terrain::create({heights, 3, 3, {-6, -6}, {6, 6}}));
  TestWorld result;
  for (std::uint32_t index = 0; index < 8; ++index) {
    Solid column;
    for (const Vec3& corner : terrain->triangle(index)) {
      column.points.push_back(corner);
      column.points.push_back({corner.x, corner.y, -100});
    }
    result.parts.push_back(column);
  }
  result.world = std::move(terrain);
  return result;
}

inline TestWorld randomWorld(Scenes& scenes) {
  const int kind = scenes.dimensions == 2 ? 0 : scenes.choice(3);
  if (kind == 0) return randomBoxes(scenes);
  return kind == 1 ? randomTriangles(scenes) : randomTerrain(scenes);
}

}  // namespace raystroke::test
