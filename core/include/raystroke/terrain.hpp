#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/detail/height_pyramid.hpp"
#include "raystroke/detail/packed_lines.hpp"
#include "raystroke/lines.hpp"
#include "raystroke/result.hpp"
#include "raystroke/vec.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

/// Sample (column c, row r) is heights[r * columns + c], at origin + (c, r) * spacing. NaN is a void.
struct Grid {
  /// A std::vector of any numbers converts to this.
  Array<float> heights;
  int columns = 0;
  int rows = 0;
  Vec2 origin{0, 0};
  /// Either may be negative.
  Vec2 spacing{1, 1};
  /// A height that marks a void too.
  float noData = std::numeric_limits<float>::quiet_NaN();

  /// Room for the heights, with the few spare items that save a Terrain from moving them.
  void allocate() {
    heights.reserve(std::size_t(columns) * rows + 4);
    heights.resize(std::size_t(columns) * rows);
  }
};

struct Sight {
  /// Unknown: nothing blocks the line, but it passes a hole or the edge.
  enum class Status : std::uint8_t { Visible, Blocked, Unknown };

  Status status;
  /// Where a blocked line first goes under the ground, and how far along it that is, from 0 to 1.
  Vec3 blockedAt{};
  double fraction = 0;
};

struct ViewshedOptions {
  /// Above the ground.
  double targetHeight = 0;
  /// Measured in x and y.
  double radius = std::numeric_limits<double>::infinity();
};

/// A height grid with z up. Its surface is two triangles a cell, split from (c, r) to (c + 1, r + 1), less
/// the triangles that have a void for a corner. Triangle 2 * (r * (columns - 1) + c) has the corner (c + 1,
/// r).
class Terrain final : public Surface {
 public:
  static Result<Terrain> create(Grid grid);

  Terrain(const Terrain& other);
  Terrain(Terrain&&) = default;
  Terrain& operator=(const Terrain& other);
  Terrain& operator=(Terrain&&) = default;

  /// NaN where there is no ground. A point within rounding error of a triangle's edge lies on that triangle.
  double heightAt(Vec2 point) const;
  /// x, y per point, and one height for each.
  Failure heightsAt(std::span<const double> points, std::span<double> heights) const;
  template <detail::RangeOf<Vec2> Points>
  Failure heightsAt(const Points& points, std::span<double> heights) const {
    return heightsAt(detail::coordsOf(points), heights);
  }
  /// Touching the ground does not block.
  Result<Sight> lineOfSight(Vec3 from, Vec3 to) const;
  /// Stride 3, with a vertex on every triangle edge crossed. A line is cut where there is no ground.
  Result<Polylines> drape(const Lines& lines) const;
  template <detail::LineRange Points>
  Result<Polylines> drape(const Points& points) const {
    return drape(detail::PackedLines(points).view());
  }
  /// 1 for each sample to which lineOfSight() from `eye` is not blocked.
  Result<Array<std::uint8_t>> viewshed(Vec3 eye, const ViewshedOptions& options = {}) const;

  const Grid& grid() const { return grid_; }
  /// min.z > max.z where every sample is a void.
  Box bounds() const;
  /// Counter-clockwise from above, starting at (c, r). A z is NaN where the triangle is a hole.
  std::array<Vec3, 3> triangle(std::uint32_t index) const;
  /// True where one of the triangle's edges borders a hole or the outside.
  bool onRim(std::uint32_t index) const;

 private:
  friend class terrain::CellWalk;
  friend class terrain::Ground;

  Terrain() : Surface(Kind::Terrain) {}
  void cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const override;
  std::optional<MeshHit> nearestHit(const Ray& ray, Side side, const Filter& filter) const override;

  Grid grid_;
  terrain::HeightPyramid pyramid_;
  float lowest_ = 0;
  float highest_ = 0;
  bool hasVoids_ = false;
  /// How far rounding can move a point of the grid, in cells.
  Vec2 slack_{};
};

}  // namespace raystroke
