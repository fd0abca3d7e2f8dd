#pragma once

#include "stroke/arc_steps.hpp"
#include "stroke/triangle_writer.hpp"

namespace raystroke::detail::stroke {

/// The fast path for solid lines that each have one width and one colour. It covers the same region as
/// PieceStroker with fewer triangles: the two segments at a trimmed corner share their vertices, as in a
/// miter strip. Points go through in chunks that stay in the first-level cache, one branch-free SIMD loop
/// after another.
class StripStroker {
 public:
  StripStroker(TriangleWriter& writer, const OutlineOptions& outline, double radius);

  void setRadius(double radius);
  /// False, with nothing written, where the line has no length.
  bool stroke(const Lines& lines, std::size_t line);

 private:
  static constexpr std::size_t chunk = 128;
  /// With room for a ring's closing point, and for the lanes past the last point.
  static constexpr std::size_t rows = chunk + 4;

  /// Where each column of `table_` starts. Segment i runs from point i to point i + 1, and corner i lies
  /// between segments i and i + 1.
  enum Column : std::size_t {
    DirectionX = 0,
    DirectionY = rows,
    /// How much of a segment a corner may trim, in half widths.
    Reach = 2 * rows,
    /// A corner's inner point and its miter's tip, as multiples of the sum of its two outer normals.
    Inner = 3 * rows,
    Tip = 4 * rows,
    /// The bits of a whole number: the index of the corner's pattern.
    Shape = 5 * rows,
  };

  Vec2 direction(std::size_t segment) const {
    return {table_[DirectionX + segment], table_[DirectionY + segment]};
  }

  void gather(const double* coords, std::size_t count, std::size_t stride);
  void measureSegments();
  void measureCorners();
  template <class Real>
  void writeCorners();
  void roundCorners(Vertex first);
  Vertex writeEnd(std::size_t point, Vec2 outward);
  void writeArc(std::size_t point, Vec2 normal, std::uint32_t steps, Vertex first, Vertex last);
  void writeVertices(simd::F64x2 first, simd::F64x2 second, int count);

  TriangleWriter& writer_;
  simd::F64x2 origin_;
  OutlineOptions outline_;
  double radius_;
  double leastMiterOpenness_;
  ArcSteps arcs_;
  /// Where the next body starts: left, right, unused, right.
  simd::U32x4 bodyStart_{};
  std::size_t pointCount_ = 0;
  simd::F64x2 points_[rows]{};
  double table_[6 * rows]{};
};

}  // namespace raystroke::detail::stroke
