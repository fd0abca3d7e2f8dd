#pragma once

// Answers found by looping over every triangle in world coordinates, and checks that the tests and the fuzzer
// share.

#include <algorithm>
#include <cmath>
#include <limits>

#include "raystroke/ray.hpp"
#include "raystroke/terrain.hpp"

namespace raystroke::test {

inline constexpr double never = std::numeric_limits<double>::infinity();

inline Vec2 plan(Vec3 point) { return {point.x, point.y}; }

inline Vec3 sampleOf(const Grid& grid, int column, int row) {
  return {grid.origin.x + column * grid.spacing.x, grid.origin.y + row * grid.spacing.y,
          grid.heights[row * grid.columns + column]};
}

/// Calls visit(index, triangle) for each triangle that is not a hole, wound counter-clockwise from above.
template <class Visit>
void forEachTriangle(const Grid& grid, Visit visit) {
  std::uint32_t index = 0;
  for (int row = 0; row + 1 < grid.rows; ++row) {
    for (int column = 0; column + 1 < grid.columns; ++column) {
      for (const Vec3 corner : {sampleOf(grid, column + 1, row), sampleOf(grid, column, row + 1)}) {
        Triangle each{sampleOf(grid, column, row), corner, sampleOf(grid, column + 1, row + 1)};
        if (cross(plan(each.b - each.a), plan(each.c - each.a)) < 0) std::swap(each.b, each.c);
        if (!std::isnan(each.a.z + each.b.z + each.c.z)) visit(index, each);
        ++index;
      }
    }
  }
}

inline double nearestCrossing(const Grid& grid, const Ray& ray, Side side = Side::Both) {
  double nearest = never;
  forEachTriangle(grid, [&](std::uint32_t, const Triangle& triangle) {
    if (const auto hit = *intersectTriangle(ray, triangle, side)) nearest = std::min(nearest, hit->t);
  });
  return nearest;
}

inline double heightUnder(const Grid& grid, Vec2 point) {
  return -nearestCrossing(grid, {{point.x, point.y, 0}, {0, 0, -1}, -1e30});
}

/// The most that a segment dips under the ground, which it does at an end or where it crosses an edge.
inline double deepestDip(const Grid& grid, Vec3 from, Vec3 to) {
  double deepest = std::max(heightUnder(grid, plan(from)) - from.z, heightUnder(grid, plan(to)) - to.z);
  forEachTriangle(grid, [&](std::uint32_t, const Triangle& each) {
    for (const auto& [a, b] : {std::pair(each.a, each.b), {each.b, each.c}, {each.c, each.a}}) {
      const double across = cross(plan(to - from), plan(b - a));
      if (across == 0) continue;
      const double onLine = cross(plan(a - from), plan(b - a)) / across;
      const double onEdge = cross(plan(a - from), plan(to - from)) / across;
      if (onLine < 0 || onLine > 1 || onEdge < 0 || onEdge > 1) continue;
      deepest = std::max(deepest, (a + (b - a) * onEdge).z - (from + (to - from) * onLine).z);
    }
  });
  return deepest;
}

/// How many samples of a viewshed differ from their own sight lines.
inline int viewshedDisagreements(const Terrain& terrain, Vec3 eye, const ViewshedOptions& options) {
  const Grid& grid = terrain.grid();
  const Array<std::uint8_t> seen = *terrain.viewshed(eye, options);
  int count = 0;
  for (int index = 0; index < grid.columns * grid.rows; ++index) {
    const Vec3 target =
        sampleOf(grid, index % grid.columns, index / grid.columns) + Vec3{0, 0, options.targetHeight};
    const bool expected = !std::isnan(target.z) && length(plan(target - eye)) <= options.radius &&
                          terrain.lineOfSight(eye, target)->status != Sight::Status::Blocked;
    count += expected != (seen[index] == 1);
  }
  return count;
}

inline Vec3 vertexOf(const Polylines& lines, std::size_t index) {
  return {lines.coords[3 * index], lines.coords[3 * index + 1], lines.coords[3 * index + 2]};
}

/// The largest gap between draped lines and the ground, at their vertices and between. Infinite over a hole.
inline double largestDrapeGap(const Terrain& terrain, const Polylines& draped) {
  double largest = 0;
  for (std::size_t line = 0; line + 1 < draped.offsets.size(); ++line) {
    for (std::size_t index = draped.offsets[line]; index < draped.offsets[line + 1]; ++index) {
      const Vec3 a = vertexOf(draped, index);
      const Vec3 b = vertexOf(draped, std::min<std::size_t>(index + 1, draped.offsets[line + 1] - 1));
      for (const double part : {0.0, 0.25, 0.5, 0.75}) {
        const Vec3 point = a + (b - a) * part;
        const double gap = std::abs(terrain.heightAt(plan(point)) - point.z);
        largest = std::max(largest, std::isnan(gap) ? never : gap);
      }
    }
  }
  return largest;
}

}  // namespace raystroke::test
