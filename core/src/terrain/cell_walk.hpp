#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "ray/prefetch.hpp"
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

  // next() in single steps, so that many walks can take turns.

  static constexpr int over = HeightPyramid::maxLevels;
  /// Moves to the next block, and returns its level or `over`. At 0 it is a cell, and any other is to be
  /// opened.
  int takeBlock() {
    level_ = std::countr_zero(levelsPending_ | 1U << over);
    Frame& frame = frames_[level_];
    const int block = std::countr_zero(frame.pending) ^ flip_;
    frame.pending &= frame.pending - 1;
    levelsPending_ &= ~(unsigned(frame.pending == 0) << level_);
    column_ = frame.column + (block & 3);
    row_ = frame.row + (block >> 2);
    if (level_ > 0) return level_;

    RAYSTROKE_OBSERVE("terrain.cell", column_, row_, start_ + duration_ * frame.entryTimes[block]);
    return 0;
  }
  void openBlock() { level_ > 1 ? openNode() : openCells(); }
  /// The two kinds of block: above level 1, and at it.
  void openNode();
  void openCells();
  /// Starts fetching the samples of a block of level 1.
  void prefetchCells() const {
    const Grid& grid = terrain_.grid_;
    for (int row = 4 * row_; row < 4 * row_ + 5; ++row)
      ray::prefetch(grid.heights[std::min(row, grid.rows - 1) * grid.columns + 4 * column_]);
  }

  int column() const { return column_; }
  int row() const { return row_; }
  /// For Terrain::triangle(). Either of the cell's triangles may be a hole.
  std::uint32_t firstTriangle() const { return 2 * (row_ * (terrain_.grid_.columns - 1) + column_); }

 private:
  /// A node that is being visited.
  struct Frame {
    float entryTimes[16];
    /// A bit for each block still to visit, in the order of travel.
    unsigned pending;
    int column;
    int row;
  };

  /// The slab test on the sixteen blocks of a node. Each function gives the heights of a line of four.
  /// Returns a bit for each block that the box meets, in the order of travel. No column or line is entered
  /// before its time in `lateX` or `lateY`.
  unsigned meetBlocks(const auto& nearHeights, const auto& farHeights, simd::F32x4 lateX, simd::F32x4 lateY);
  unsigned meetNode(const Node& node);
  unsigned meetSolidCells();
  void keepFrame(unsigned met);

  const Terrain& terrain_;
  /// The box's faces and travel, by axis. Time is counted in float32 from 0 to 1 over the part within the
  /// terrain.
  float front_[4], back_[4], timePerUnit_[4];
  /// All bits are set where it moves backwards.
  std::int32_t backwards_[4];
  /// `block ^ flip_` counts a node's blocks in the order of travel.
  int flip_ = 0;
  /// That for each block.
  std::uint8_t order_[16];
  /// A bit for each frame that has blocks still to visit.
  unsigned levelsPending_ = 0;
  double start_;
  double duration_;
  float limit_ = 1;
  int level_;
  int column_ = 0;
  int row_ = 0;
  /// The last stays empty, so that takeBlock() needs no branch.
  Frame frames_[over + 1];
};

}  // namespace raystroke::terrain
