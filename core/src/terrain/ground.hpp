#pragma once

// The one surface that every terrain query uses, in grid coordinates: x counts columns, y counts rows and
// z is the height. There the samples lie exactly on whole numbers, whatever the origin and the spacing.

#include <algorithm>
#include <cmath>
#include <limits>

#include "raystroke/terrain.hpp"

namespace raystroke::terrain {

inline constexpr double noGround = std::numeric_limits<double>::quiet_NaN();

/// The plane of one of a cell's two triangles.
struct Facet {
  Vec2 corner;
  /// The height at `corner`, and its change per column and per row. NaN somewhere if this is a hole.
  double base;
  Vec2 slope;

  double heightAt(Vec2 point) const { return base + dot(slope, point - corner); }
  bool isHole() const { return std::isnan(slope.x + slope.y); }
};

class Ground {
 public:
  /// Bounds the relative error of the few operations between a caller's number and a grid coordinate.
  static constexpr double rounding = 0x1p-50;

  explicit Ground(const Terrain& terrain) : terrain_(terrain) {}

  const Grid& grid() const { return terrain_.grid_; }
  Vec2 slack() const { return terrain_.slack_; }
  bool hasVoids() const { return terrain_.hasVoids_; }
  Vec2 lastSample() const { return {double(grid().columns - 1), double(grid().rows - 1)}; }
  double greatestMagnitude() const { return std::max(0.0F, std::max(-terrain_.lowest_, terrain_.highest_)); }

  /// A coordinate within rounding error of a grid line lands exactly on it.
  Vec2 toGrid(Vec2 point) const;
  Vec3 toGrid(Vec3 point) const {
    const Vec2 place = toGrid(Vec2{point.x, point.y});
    return {place.x, place.y, point.z};
  }
  Vec3 toGridDirection(Vec3 direction) const {
    return {direction.x / grid().spacing.x, direction.y / grid().spacing.y, direction.z};
  }

  /// Half 0 has the corner (column + 1, row), and half 1 has (column, row + 1).
  Facet facet(int column, int row, int half) const {
    const float* here = &grid().heights[row * grid().columns + column];
    const float* next = here + grid().columns;
    const double base = here[0];
    const double side = half == 0 ? here[1] : next[0];
    const Vec2 slope = half == 0 ? Vec2{side - base, next[1] - side} : Vec2{next[1] - side, side - base};
    return {{double(column), double(row)}, base, slope};
  }

  /// A triangle that holds `place`, edges included, or a hole if there is none.
  Facet facetAt(Vec2 place) const;

  /// How far a sight line with an end at `end` may dip under the ground and still only touch it. It covers
  /// the rounding of heights to float32, so that a line may end on the height that the caller gave.
  double touchDepth(Vec3 end) const;

 private:
  const Terrain& terrain_;
};

}  // namespace raystroke::terrain
