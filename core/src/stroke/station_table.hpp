#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "planar/pen.hpp"
#include "stroke/corner_patterns.hpp"
#include "stroke/lanes.hpp"

namespace raystroke::detail::stroke {

/// Where a station stands in its line.
struct Place {
  /// The bits of the measured shape that count, and those that its place adds.
  std::uint16_t keptShape, givenShape;
  /// One more than the number of its line.
  std::uint32_t range;
};

/// Set only in a styled stroke.
struct Paint {
  std::uint32_t color;
  float z;
};

/// A station in a StationTable, and the segment that leaves it. The table's columns are of one size and lie
/// in one array, so a single pointer reaches them all, and two rows of a column fill a SIMD value.
class Row {
 public:
  static constexpr std::ptrdiff_t capacity = 128;
  /// With room for the lanes past the last row.
  static constexpr std::ptrdiff_t room = capacity + 2;
  static constexpr std::ptrdiff_t columns = 12;

  union Cell {
    double number;
    std::int64_t shape;
    Place place;
    Paint paint;
  };

  explicit Row(Cell* cell) : cell_(cell) {}

  Place& place() const { return at(0).place; }
  Paint& paint() const { return at(1).paint; }
  double& x() const { return at(2).number; }
  double& y() const { return at(3).number; }
  double& radius() const { return at(4).number; }
  double& distance() const { return at(5).number; }
  double& directionX() const { return at(6).number; }
  double& directionY() const { return at(7).number; }
  double& length() const { return at(8).number; }
  /// The columns before these go on into the next batch.
  static constexpr std::ptrdiff_t lastingColumns = 9;
  /// Of half the turn.
  double& tangent() const { return at(9).number; }
  /// How far inside the corner its inner point lies, as a multiple of the sum of its two normals.
  double& inset() const { return at(10).number; }
  std::int64_t& measuredShape() const { return at(11).shape; }
  Cell& at(std::ptrdiff_t column) const { return cell_[column * room]; }

  simd::F64x2 point() const { return simd::F64x2{x(), y()}; }
  void setPoint(simd::F64x2 point) const {
    x() = point[0];
    y() = point[1];
  }
  Vec2 direction() const { return {directionX(), directionY()}; }
  unsigned shape() const { return (unsigned(measuredShape()) & place().keptShape) | place().givenShape; }

  Row operator+(std::ptrdiff_t rows) const { return Row(cell_ + rows); }
  Row operator-(std::ptrdiff_t rows) const { return Row(cell_ - rows); }
  std::ptrdiff_t operator-(Row other) const { return cell_ - other.cell_; }
  Row& operator++() { return *this = *this + 1; }
  Row operator++(int) { return Row(cell_++); }
  auto operator<=>(const Row&) const = default;

 private:
  Cell* cell_;
};

/// A batch of stations that stays in the first-level cache. Lines follow one another in it, so that the SIMD
/// loops run as long on short lines as on long ones. The first and last rows are there only as neighbours.
class StationTable {
 public:
  StationTable() : end(begin()), firstUnmeasured(begin()) {}
  StationTable(const StationTable&) = delete;
  StationTable& operator=(const StationTable&) = delete;

  Row begin() { return Row(cells_); }
  Row last() const { return end - 1; }
  /// Where `end` is when the table is full.
  Row limit() { return begin() + Row::capacity; }

  /// Gives a direction and a length to the segments that came without.
  void measureSegments(bool withDistances);
  /// Fills the last three columns. `trims` is false where no triangle may depend on the width.
  template <bool Styled, bool Curved>
  void measureCorners(const planar::Pen& pen, bool trims);
  /// Starts the next batch with the last two rows.
  void carryOver();

  Row end, firstUnmeasured;
  /// Whether a point repeats where the style steps.
  bool hasSteps = false;

 private:
  void inheritDirections() const;
  void sumDistances() const;
  Where segmentsAt(Row row) const;
  Where cornersAt(Row row) const;

  /// Left uninitialised, as clearing it would take longer than a short line does.
  Row::Cell cells_[Row::columns * Row::room];
};

}  // namespace raystroke::detail::stroke
