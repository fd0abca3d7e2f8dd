#pragma once

#include <cstdint>

#include "raystroke/terrain.hpp"

namespace raystroke::terrain {

Failure checkViewshed(Vec3 eye, const ViewshedOptions& options);

/// The viewshed of one eye over a block of samples. A flat terrain and the curved earth differ only in
/// place().
class ViewshedSweep {
 public:
  struct Sample {
    /// Relative to the eye, with x and y in about columns and rows. z is NaN for a void.
    Vec3 ground;
    /// The z of the point to look at, straight above `ground`. NaN to leave the sample out.
    double target;
  };

  virtual Sample place(int column, int row) const = 0;

  /// Sets seen[row * stride + column] for each sample whose target no triangle hides.
  void markSeen(std::uint8_t* seen, int stride) const;

  /// In grid coordinates.
  Vec2 eye{};
  /// The column and row of the block's two far corners.
  int first[2]{};
  int last[2]{};
  /// How far a sight line may stray from a straight line on the grid, as a part of its length. Below 1.
  double bend = 0;
  /// How far a sight line may dip under the ground and still only touch it.
  double touchDepth = 0;

 protected:
  ~ViewshedSweep() = default;

 private:
  void markQuarter(int axis, int sign, std::uint8_t* seen, int stride) const;
};

}  // namespace raystroke::terrain
