#pragma once

// What rays and sight lines share: the stretch of a line that passes over one triangle, and its height above
// it.

#include "terrain/cell_walk.hpp"
#include "terrain/ground.hpp"

namespace raystroke::terrain {

/// From t = enter to t = leave, a line passes `atZero + t * rate` above the plane of `facet`.
struct GroundGap {
  Facet facet;
  double enter, leave;
  double atZero, rate;

  double at(double t) const { return atZero + t * rate; }
};

/// The same over both triangles of a cell, one in each lane.
struct CellGaps {
  Vec2 corner;
  double base;
  simd::F64x2 slopeX, slopeY, enter, leave, atZero, rate;
  /// A bit for each triangle that is no hole, and that the line passes over.
  unsigned passed;

  bool passes(int half) const { return (passed >> half & 1) != 0; }
  GroundGap over(int half) const {
    return {{corner, base, {slopeX[half], slopeY[half]}}, enter[half], leave[half], atZero[half], rate[half]};
  }
};

/// The line origin + t * direction in grid coordinates. Each triangle is widened by the line's rounding
/// error, so neighbours overlap and no line slips between them, past the outer edge or along the rim of a
/// hole.
struct GridLine {
  GridLine(const Terrain& owner, Vec3 worldOrigin, Vec3 worldDirection);

  /// The cells in which the line may touch the ground, or pass up to `depth` under it.
  CellWalk walk(double near, double far, double depth) const {
    return {terrain, {origin - slack, origin + slack + Vec3{0, 0, depth}}, direction, near, far};
  }

  /// Between `near` and `far`.
  CellGaps gapsOver(const CellWalk& cell, double near, double far) const;

  const Terrain& terrain;
  Vec3 origin;
  Vec3 direction;
  /// How far rounding may have moved the line along each axis.
  Vec3 slack;
  /// How far triangles are widened across their edges of constant x, of constant y, and their diagonals.
  Vec3 widening;
};

}  // namespace raystroke::terrain
