#pragma once

#include <cstdint>

#include "raystroke/terrain.hpp"

namespace raystroke::terrain {

/// Finds the cells whose ground a moving box may touch, about nearest first, by walking down the pyramid of
/// height bounds. It never leaves out a cell that the box touches. A ray is a box as small as its rounding
/// error.
///
///     CellWalk walk = CellWalk::ofSweep(terrain, box, displacement);
///     while (walk.next()) { ...test walk.firstTriangle() and the next one; on a hit, walk.shorten(time)... }
class CellWalk {
 public:
  /// In grid coordinates. At time t, from `near` to `far`, the box is `box` moved by t * direction.
  CellWalk(const Terrain& terrain, const Box& box, Vec3 direction, double near, double far);

  /// In world coordinates, for times from 0 to 1. With box.max.z infinite, it finds the ground above the box
  /// too.
  static CellWalk ofSweep(const Terrain& terrain, const Box& box, Vec3 displacement);

  /// Moves to the next cell. False once there is none.
  bool next();
  /// From now on, skips the cells that the box reaches only after `time`.
  void shorten(double time);

  int column() const { return column_; }
  int row() const { return row_; }
  /// For Terrain::triangle(). Either of the cell's triangles may be a hole.
  std::uint32_t firstTriangle() const { return 2 * (row_ * (terrain_.grid_.columns - 1) + column_); }

 private:
  /// The box's travel along one axis. Time is counted in float32 from 0 to 1 over the part within the
  /// terrain.
  struct Axis {
    float front;
    float back;
    float timePerUnit;
    /// 3 when moving backwards, so that `index ^ flip` counts a node's blocks in the order of travel.
    int flip;
  };

  /// A node that is being visited.
  struct Frame {
    float entryTimes[16];
    /// A bit for each block still to visit, in the order of travel.
    unsigned pending;
    int column;
    int row;
  };

  void enter(int level, int column, int row);

  const Terrain& terrain_;
  Axis axes_[3]{};
  double start_;
  double duration_;
  float limit_ = 1;
  int level_;
  int column_ = 0;
  int row_ = 0;
  Frame frames_[HeightPyramid::maxLevels];
};

}  // namespace raystroke::terrain
