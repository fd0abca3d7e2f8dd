#pragma once

#include <span>

#include "stroke/dashes.hpp"
#include "stroke/station_table.hpp"
#include "stroke/triangle_writer.hpp"

namespace raystroke::detail::stroke {

/// Strokes lines in every style, with triangles that may overlap: a body for each segment, a wedge for each
/// join and a cap for each end. Stations go into a table (stroker.cpp), are measured there, and come out as
/// triangles (corners.cpp, disc_joins.cpp).
class Stroker {
 public:
  /// `ranges` has a zero for each line and one more, and gets where each line's indices end.
  Stroker(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern,
          TriangleWriter& writer, std::span<std::uint32_t> ranges);

  /// Whether nothing changes along a line, so that its segments can share vertices.
  static bool isPlain(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern) {
    return !TriangleWriter::variesAlongLines(lines, options) && options.widths.empty() && pattern.solid();
  }

  void strokeLines();

 private:
  using Row = StationTable::Row;

  /// What all the stations of a line have in common.
  struct LineStyle {
    Row row;
    double radius;
  };

  template <bool Styled>
  void addLines();
  /// False, with nothing added, for a line that has to go in as a Path.
  template <bool Styled>
  bool addLine(std::size_t line, const LineStyle& style);
  template <bool Styled>
  void addPoint(std::size_t index, const LineStyle& style);
  template <bool Styled>
  void addRun(std::size_t first, std::size_t end, const LineStyle& style);
  template <bool Styled>
  void setRow(std::size_t row, std::size_t index, simd::F64x2 point, const LineStyle& style);
  void addStep(std::size_t index, const LineStyle& style);
  void addPath(const Path& path, std::uint32_t range);
  Row& addStation(const Station& station, double length, std::uint32_t range);
  void addNeighbor(simd::F64x2 point, double radius);
  std::size_t addRow();
  void noteStyle(std::size_t row);
  void fitPen(double radius);
  /// Writes all the rows but the last.
  void flush();
  void flushAll();

  void writeRows();
  template <class Real>
  void writeRows();
  /// Writes the rows from `row` on for as long as it has room and meets no disc. Returns the next.
  template <class Real, bool Styled, bool Curved>
  std::size_t writeCorners(std::size_t row);
  std::size_t makeRoomFrom(std::size_t row);
  void stretchEnds();
  void writeDisc(std::size_t row);

  const Lines& lines_;
  const StrokeOptions& options_;
  const DashPattern& pattern_;
  TriangleWriter& writer_;
  std::span<std::uint32_t> ranges_;
  bool isPlain_;
  bool hullOfDiscs_;
  /// The shape bits of every end of a line, and of every station.
  std::uint16_t endShape_, stationShape_;
  double penRadius_ = 1;
  planar::Pen pen_;
  /// Where the next segment starts, as a Rib.
  simd::U32x4 start_{};
  StationTable table_;
};

/// The pen of a stroke whose widest part has this radius.
planar::Pen penFor(const StrokeOptions& options, double radius);

}  // namespace raystroke::detail::stroke
