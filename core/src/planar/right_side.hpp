#pragma once

// One side of a line is what its perpendiculars, and the fans of its joins, sweep over. Each of those rays
// stops where it would cross the line onto the other side. The left side is the right of the way back.

#include <cstdint>
#include <span>

#include "planar/centerlines.hpp"
#include "planar/pen.hpp"

namespace raystroke::planar {

/// Centre lines as seen from each of their vertices, in the plane or on the globe. Lengths are in radii.
class LocalLines {
 public:
  /// Unit directions.
  virtual Vec2 arriving(std::uint32_t vertex) const = 0;
  virtual Vec2 leaving(std::uint32_t vertex) const = 0;
  /// Where vertex `to` lies. Its distance is exact.
  virtual Vec2 offset(std::uint32_t from, std::uint32_t to) const = 0;

  /// Anything thinner is rounding error.
  double finest;
  /// A stretch that runs back this near another lies on it, and hides nothing.
  double contact;
  /// At most how much farther apart two offsets are than their vertices.
  double stretch;

 protected:
  LocalLines(double finest, double contact, double stretch)
      : finest(finest), contact(contact), stretch(stretch) {}
  ~LocalLines() = default;
};

/// The far edge of the right side of each path.
class RightSide {
 public:
  struct Corner {
    std::uint32_t vertex;
    Vec2 radii;
  };

  RightSide(const LocalLines& lines, std::span<const Centerlines::Path> paths, const Pen& pen);

  /// Calls `corner(vertex, radii)` round a ring that winds positively round the side of vertices `from` to
  /// `to`.
  void drawRun(std::uint32_t from, std::uint32_t to, const auto& corner) const {
    for (std::uint32_t index = starts_[from].segment; index < starts_[to].join; ++index) {
      corner(corners_[index].vertex, corners_[index].radii);
    }
    for (std::uint32_t vertex = to + 1; vertex-- > from;) corner(vertex, Vec2{});
  }

 private:
  /// Where the corners of a vertex's join, and of the segment that leaves it, begin.
  struct Start {
    std::uint32_t join, segment;
  };

  Array<Corner> corners_;
  Array<Start> starts_;
};

}  // namespace raystroke::planar
