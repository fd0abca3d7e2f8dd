#pragma once

#include <span>

#include "stroke/dashes.hpp"
#include "stroke/line_source.hpp"
#include "stroke/triangle_writer.hpp"

namespace raystroke::detail::stroke {

/// Strokes lines in every style, with triangles that may overlap: a body for each segment, a wedge for each
/// join and a cap for each end. Stations go into a table (stroker.cpp), are measured there, and come out as
/// triangles (plain_rows.cpp, styled_rows.cpp, disc_joins.cpp).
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
  /// A plain line's colour is stored so many vertices at a time, and so may run past its last.
  static constexpr std::size_t colorGroup = 8;

  template <bool Styled>
  void addLines();
  /// Adds lines for as long as they fit the batch and repeat no point, and returns the next.
  template <bool Styled>
  std::size_t addShortLines(std::size_t line);
  /// Adds a line of any length. False, with nothing added, for one that has to go in as a Path.
  template <bool Styled>
  bool addLine(std::size_t line, const LineSource<Styled>& source);
  template <bool Styled>
  void addRun(std::size_t first, std::size_t end, const LineSource<Styled>& source);
  void addPath(const Path& path, std::uint32_t range);
  Row addStation(const Station& station, double length, std::uint32_t range);
  Row addRow();
  void fitPen(double radius);
  /// Writes all the rows but the last.
  void flush();
  void flushAll();

  // These write the rows from `row` on, for as long as there is room and they meet no disc, and return the
  // next.
  Row writePlainRows(Row row);
  template <class Real>
  Row writePlainRows(Row row);
  template <class Real, bool Curved, bool Smooth>
  Row writePlainRows(Row row);
  Row writeStyledRows(Row row);
  template <class Real>
  Row writeStyledRows(Row row);
  /// Returns the row up to which there is room.
  Row makeRoomFrom(Row row);
  void writeDisc(Row row);

  const Lines& lines_;
  const StrokeOptions& options_;
  const DashPattern& pattern_;
  TriangleWriter& writer_;
  std::span<std::uint32_t> ranges_;
  bool isPlain_;
  bool hullOfDiscs_;
  /// Whether the last batch had hardly a corner with a wedge. A branch on that then pays; elsewhere it is
  /// mispredicted.
  bool isSmooth_ = false;
  double penRadius_ = 1;
  planar::Pen pen_;
  /// The vertices where the segment under way starts, and those where the plain ring under way ends.
  simd::U32x4 start_{}, seam_{};
  StationTable table_;
};

inline bool hasArcs(const StrokeOptions& options) {
  return options.join == Join::Round || options.cap == Cap::Round;
}

/// The pen of a stroke whose widest part has this radius.
planar::Pen penFor(const StrokeOptions& options, double radius);

}  // namespace raystroke::detail::stroke
