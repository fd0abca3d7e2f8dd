#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "raystroke/mesh.hpp"
#include "support/random.hpp"

namespace raystroke::test {

struct Scene {
  std::vector<double> positions;
  std::vector<std::uint32_t> indices;

  std::uint32_t add(Vec3 point) {
    positions.insert(positions.end(), {point.x, point.y, point.z});
    return positions.size() / 3 - 1;
  }
  void add(const Triangle& triangle) {
    indices.insert(indices.end(), {add(triangle.a), add(triangle.b), add(triangle.c)});
  }

  std::size_t count() const { return indices.size() / 3; }
  Vec3 vertex(std::size_t index) const {
    return {positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]};
  }
  Triangle triangle(std::size_t index) const {
    return {vertex(indices[3 * index]), vertex(indices[3 * index + 1]), vertex(indices[3 * index + 2])};
  }
  Mesh mesh() const { return *Mesh::create(positions, indices); }
};

/// Where a scene of unit size is put.
struct Placement {
  double scale, offset;
  bool single = false;

  Vec3 operator()(Vec3 point) const { return point * scale + Vec3{offset, -offset, offset / 2}; }
  Scene operator()(Scene scene) const {
    for (std::size_t index = 0; index < scene.positions.size() / 3; ++index) {
      const Vec3 point = (*this)(scene.vertex(index));
      for (int axis = 0; axis < 3; ++axis)
        scene.positions[3 * index + axis] = single ? float(point[axis]) : point[axis];
    }
    return scene;
  }
};

inline constexpr Placement placements[] = {{1, 0},           {1, 0, true},   {1e-7, 0}, {1e-7, 0, true},
                                           {1e5, 0},         {1e5, 0, true}, {1, 1e6},  {1, 2e7},
                                           {1e3, 1e6, true}, {1e-30, 0},     {1e22, 0}};

/// A closed, bumpy ball of radius 0.9 to 1.1, wound outward, with 8 * 4^levels triangles.
inline Scene ball(Random& random, int levels) {
  Scene scene{{1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1},
              {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5}};
  for (int level = 0; level < levels; ++level) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
    const auto middle = [&](std::uint32_t a, std::uint32_t b) {
      const auto [entry, added] = middles.try_emplace({std::min(a, b), std::max(a, b)});
      const Vec3 sum = scene.vertex(a) / length(scene.vertex(a)) + scene.vertex(b) / length(scene.vertex(b));
      if (added) entry->second = scene.add(sum * (random.uniform(0.9, 1.1) / length(sum)));
      return entry->second;
    };
    const std::vector<std::uint32_t> coarse = std::exchange(scene.indices, {});
    for (std::size_t at = 0; at < coarse.size(); at += 3) {
      const std::uint32_t a = coarse[at], b = coarse[at + 1], c = coarse[at + 2];
      const std::uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
      scene.indices.insert(scene.indices.end(), {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
    }
  }
  return scene;
}

/// Unconnected triangles of many sizes, with slivers, repeats, flat ones and ones that have no area.
inline Scene soup(Random& random, int count) {
  Scene scene;
  for (int index = 0; index < count; ++index) {
    const Vec3 a = random.vec3(1);
    const double size = index % 50 == 0 ? 1 : index % 3 == 0 ? 1e-3 : 0.2;
    Triangle triangle{a, a + random.vec3(size), a + random.vec3(size)};
    const int kind = random.integer(0, 15);
    if (kind == 0) triangle.c = triangle.b + random.vec3(1e-10);
    if (kind == 1) triangle.c = triangle.b;
    if (kind == 2) triangle.a.z = triangle.b.z = triangle.c.z = 0.25;
    if (kind == 3 && index > 0) triangle = scene.triangle(random.integer(0, index - 1));
    scene.add(triangle);
  }
  return scene;
}

/// A corner, a point of an edge or a point of the face.
inline Vec3 pointOn(Random& random, const Triangle& triangle, int kind) {
  const double u = kind == 0 ? 0 : random.uniform(), v = kind < 2 ? 0 : random.uniform(0, 1 - u);
  const Vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a, triangle.b};
  const Vec3* const from = corners + random.integer(0, 2);
  return from[0] + (from[1] - from[0]) * u + (from[2] - from[0]) * v;
}

}  // namespace raystroke::test
