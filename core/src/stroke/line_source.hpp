#pragma once

#include "stroke/path.hpp"
#include "stroke/station_table.hpp"

namespace raystroke::detail::stroke {

inline constexpr std::uint16_t wholeShape = PatternBits | Rounded;

inline bool differ(simd::F64x2 a, simd::F64x2 b) { return simd::bits(a != b) != 0; }

/// Makes a row one of the stations without a wedge.
inline void give(Row row, unsigned shape) {
  row.place().keptShape = 0;
  row.place().givenShape |= shape;
}

/// The shape bits of every station, and of every end of a line.
inline std::uint16_t everyShape(const StrokeOptions& options) {
  return options.distances || options.normals ? Centered : 0;
}
inline std::uint16_t endShape(const StrokeOptions& options) { return options.cap == Cap::Butt ? 0 : Capped; }

/// Marks a row that has no width, and both ends of a segment along which the style changes.
[[gnu::always_inline]] inline void noteStyle(Row row, std::uint16_t everyShape) {
  const Row before = row - 1;
  const Paint &paint = row.paint(), &paintBefore = before.paint();
  const double &radius = row.radius(), &radiusBefore = before.radius();
  const bool changes =
      (paint.color != paintBefore.color) | (paint.z != paintBefore.z) | (radius != radiusBefore);
  // At the end of a line it makes no difference.
  before.place().givenShape |= changes ? Centered : 0;
  row.place().givenShape |= everyShape | (changes ? Centered : 0);
  if (row.radius() == 0) [[unlikely]]
    give(row, Pinched);
}

/// Copies the input's points into rows.
template <bool Styled>
class LineSource {
 public:
  LineSource(const Lines& lines, const StrokeOptions& options)
      : coords_(lines.coords.data()),
        stride_(Styled ? lines.stride : 2),
        widths_(orNull(options.widths)),
        lineWidths_(orNull(options.lineWidths)),
        colors_(orNull(options.colors)),
        lineColors_(orNull(options.lineColors)),
        everyShape_(everyShape(options)),
        endShape_(endShape(options)),
        radius_(options.width / 2) {}

  /// Takes up what all the stations of a line have in common.
  void open(std::size_t line) {
    range_ = std::uint32_t(line + 1);
    if (lineWidths_) radius_ = lineWidths_[line] / 2;
    if (Styled && lineColors_) color_ = simd::load<std::uint32_t>(lineColors_ + 4 * line);
  }

  double radius() const { return radius_; }
  bool hasWidth() const { return radius_ != 0 || (Styled && widths_); }
  simd::F64x2 point(std::size_t index) const {
    return flushTiny(simd::load<simd::F64x2>(coords_ + index * stride_));
  }

  [[gnu::always_inline]] void set(Row row, std::size_t index, simd::F64x2 point) const {
    row.setPoint(point);
    row.place() = {wholeShape, 0, range_};
    row.radius() = Styled && widths_ ? widths_[index] / 2 : radius_;
    if constexpr (Styled) {
      row.paint() = {colors_ ? simd::load<std::uint32_t>(colors_ + 4 * index) : color_,
                     stride_ == 3 ? float(coords_[3 * index + 2]) : 0};
      noteStyle(row, everyShape_);
    }
  }

  /// Sets the row before a ring, from the point before its seam.
  void setLeadIn(Row row, std::size_t index) const {
    row.setPoint(point(index));
    row.place() = {0, Neighbor, range_ - 1};
    row.paint() = {};
    // With a radius that no station has, a styled seam stays whole, so that no distance runs past the ring's.
    row.radius() = Styled ? -1 : radius_;
  }

  void markFirst(Row row, bool ring) const {
    mark(row, ring ? row.place().keptShape : 0, ring ? AfterGap : AfterGap | LineStart | endShape_);
  }
  void markLast(Row row, bool ring) const {
    mark(row, 0, ring ? (Styled ? BeforeGap : RingEnd) : LineEnd | endShape_);
  }

 private:
  template <class T>
  static const T* orNull(std::span<const T> values) {
    return values.empty() ? nullptr : values.data();
  }

  static void mark(Row row, std::uint16_t kept, unsigned given) {
    row.place().keptShape = kept;
    row.place().givenShape = given | (Styled ? row.place().givenShape : 0);
  }

  const double* coords_;
  std::size_t stride_;
  const double *widths_, *lineWidths_;
  const std::uint8_t *colors_, *lineColors_;
  std::uint16_t everyShape_, endShape_;
  double radius_;
  std::uint32_t range_ = 0, color_ = 0;
};

}  // namespace raystroke::detail::stroke
