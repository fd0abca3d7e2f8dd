#pragma once

#include <cstddef>
#include <cstdint>

#include "planar/pen.hpp"
#include "stroke/corner_patterns.hpp"
#include "stroke/lanes.hpp"

namespace raystroke::detail::stroke {

/// A batch of stations that stays in the first-level cache. Lines follow one another in it, so that the SIMD
/// loops run as long on short lines as on long ones. Segment i runs from row i to row i + 1. The first and
/// last rows are there only as neighbours.
struct StationTable {
  static constexpr std::size_t capacity = 128;
  /// With room for the lanes past the last row.
  static constexpr std::size_t room = capacity + 2;

  struct Row {
    simd::F64x2 point;
    /// The bits of the measured shape that count, and those that its place in the line adds.
    std::uint16_t keptShape, givenShape;
    /// One more than the number of its line.
    std::uint32_t range;
    std::uint32_t color;
    float z;
  };

  Vec2 direction(std::size_t segment) const { return {directionX[segment], directionY[segment]}; }
  unsigned shape(std::size_t row) const {
    return (unsigned(measuredShape[row]) & rows[row].keptShape) | rows[row].givenShape;
  }

  /// Gives a direction and a length to the segments that came without.
  void measureSegments(bool withDistances);
  /// Fills the last three columns. `trims` is false where no triangle may depend on the width.
  template <bool Styled>
  void measureCorners(const planar::Pen& pen, bool trims);
  /// Starts the next batch with the last two rows.
  void carryOver();

  std::size_t size = 0;
  std::size_t firstUnmeasured = 0;
  /// Whether a point repeats where the style steps.
  bool hasSteps = false;

  // Left uninitialised, as clearing them would take longer than a short line does.
  Row rows[room];
  double radius[room], distance[room];
  double directionX[room], directionY[room], length[room];
  /// Of half the turn.
  double tangent[room];
  /// How far inside the corner its inner point lies, as a multiple of the sum of its two normals.
  double inset[room];
  std::int64_t measuredShape[room];

 private:
  void inheritDirections();
  void sumDistances();
  Vec2Lanes pointsAt(std::size_t row) const { return inLanes(rows[row].point, rows[row + 1].point); }
  Vec2Lanes directionsAt(std::size_t row) const;
  Where segmentsAt(std::size_t row) const;
  Where cornersAt(std::size_t row) const;
};

}  // namespace raystroke::detail::stroke
