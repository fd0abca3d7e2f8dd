#pragma once

// Buffers, unions and triangulations. Their topology comes from exact predicates: see docs/buffers.md.

#include <cstdint>
#include <span>

#include "raystroke/detail/packed_lines.hpp"
#include "raystroke/lines.hpp"

namespace raystroke {

/// A view of polygons in GeoArrow's layout: polygon i is rings polygonOffsets[i] up to polygonOffsets[i + 1].
/// Its first ring is its shell. Rings may wind either way and need not repeat their first point; one that
/// crosses itself fills by nonzero winding.
struct PolygonsView {
  Lines rings;
  std::span<const std::uint32_t> polygonOffsets;

  std::size_t polygonCount() const { return polygonOffsets.empty() ? 0 : polygonOffsets.size() - 1; }
};

/// Polygons that come out. Rings are closed; shells wind counter-clockwise and holes clockwise when y points
/// up. The polygons of one input, or all of them when dissolved, are a valid OGC MultiPolygon.
struct Polygons {
  Array<double> coords;
  Array<std::uint32_t> ringOffsets{0};
  Array<std::uint32_t> polygonOffsets{0};
  /// Input i owns polygons ranges[i] up to ranges[i + 1]. Empty where inputs were dissolved.
  Array<std::uint32_t> ranges;

  PolygonsView view() const { return {{coords, ringOffsets}, polygonOffsets}; }
};

enum class BufferSide : std::uint8_t { Both, Left, Right };

struct BufferOptions {
  OutlineOptions outline;
  /// For lines only. One side has no caps.
  BufferSide side = BufferSide::Both;
  /// False: each input is buffered by itself, and `ranges` says what became of it.
  bool dissolve = true;
};

/// A line of one point is a point. Lines have no buffer at a distance of zero or less.
Result<Polygons> buffer(const Lines& lines, double distance, const BufferOptions& options = {});
/// A negative distance shrinks each polygon, and zero repairs it.
Result<Polygons> buffer(const PolygonsView& polygons, double distance, const BufferOptions& options = {});

/// With a distance for each point: the outline of the stroke that has twice those widths. `side` must be
/// Both.
Result<Polygons> taperedBuffer(const Lines& lines, std::span<const double> distances,
                               const BufferOptions& options = {});

/// Buffers the points as lines.
template <detail::LineRange Points>
Result<Polygons> buffer(const Points& points, double distance, const BufferOptions& options = {}) {
  return buffer(detail::PackedLines(points).view(), distance, options);
}

/// Which winding numbers count as inside. A counter-clockwise ring winds +1 round what it encloses.
enum class FillRule : std::uint8_t { NonZero, Positive };

/// The region that all the rings fill together.
Result<Polygons> fill(const Lines& rings, FillRule rule);

template <detail::LineRange Rings>
Result<Polygons> fill(const Rings& rings, FillRule rule) {
  return fill(detail::PackedLines(rings).view(), rule);
}

/// Covers each polygon exactly once; `ranges` has an entry per polygon.
Result<Triangles> triangulate(const PolygonsView& polygons, Precision precision = Precision::Float32);

/// One polygon: a ring, or a shell and then its holes.
template <detail::LineRange Rings>
Result<Triangles> triangulate(const Rings& rings, Precision precision = Precision::Float32) {
  const detail::PackedLines packed(rings);
  const auto ringCount = static_cast<std::uint32_t>(packed.view().lineCount());
  const std::uint32_t polygonOffsets[] = {0, ringCount};
  return triangulate(PolygonsView{packed.view(), polygonOffsets}, precision);
}

}  // namespace raystroke
