#pragma once

#include <cstdint>

#include "planar/grid.hpp"
#include "planar/thick_lines.hpp"

namespace raystroke::planar {

/// The centre lines of thick lines, measured in grid steps and without repeated points.
struct Centerlines {
  struct Vertex {
    Vec2 point;
    /// Of the segment that starts here. The last vertex of a path keeps the direction before it.
    Vec2 direction;
    double length;
    double radius;
    /// The input point, and the path.
    std::uint32_t source, path;
  };

  /// Vertices `first` to `last`, both included. A ring runs on over its first segment a second time, so that
  /// each of its joins has a segment on either side.
  struct Path {
    std::uint32_t first, last;
    bool isRing;
  };

  Array<Vertex> vertices;
  Array<Path> paths;
  /// At least the sum of the angles of all joins, in radians.
  double turning = 0;

  void load(const ThickLines& thick, std::size_t firstLine, std::size_t lastLine, const Grid& grid);

 private:
  void addPath(const ThickLines& thick, std::size_t line, const Grid& grid);
};

}  // namespace raystroke::planar
