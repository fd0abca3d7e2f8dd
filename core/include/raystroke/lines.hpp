#pragma once

// The types that strokes, offsets, buffers and drapes share. Left is to the left of travel when y points up.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/result.hpp"
#include "raystroke/vec.hpp"

namespace raystroke {

/// A view of lines in GeoArrow's layout: line i is points offsets[i] up to offsets[i + 1].
/// Calls that take Lines also take a std::vector: of Vec2, of Vec3, of x, y numbers, or of vectors of points.
struct Lines {
  std::span<const double> coords;
  /// Empty: all the points are one line.
  std::span<const std::uint32_t> offsets;
  /// 2, or 3 to carry z.
  std::uint32_t stride = 2;

  std::size_t pointCount() const { return coords.size() / stride; }
  std::size_t lineCount() const { return offsets.empty() ? 1 : offsets.size() - 1; }
  std::size_t begin(std::size_t line) const { return offsets.empty() ? 0 : offsets[line]; }
  std::size_t end(std::size_t line) const { return offsets.empty() ? pointCount() : offsets[line + 1]; }
  Vec2 point(std::size_t index) const { return {coords[index * stride], coords[index * stride + 1]}; }
  double z(std::size_t index) const { return stride == 3 ? coords[index * 3 + 2] : 0; }
};

/// Lines that come out. Input i became lines ranges[i] up to ranges[i + 1]: none, one or several.
struct Polylines {
  Array<double> coords;
  Array<std::uint32_t> offsets;
  std::uint32_t stride = 2;
  Array<std::uint32_t> ranges;

  Lines view() const { return {coords, offsets, stride}; }
};

enum class Join : std::uint8_t { Miter, Bevel, Round };
enum class Cap : std::uint8_t { Butt, Square, Round };
enum class Precision : std::uint8_t { Float32, Float64 };

struct OutlineOptions {
  /// The default tolerance, in half widths.
  static constexpr double defaultShare = 0.01;
  /// In points, the repeated one included.
  static constexpr std::size_t shortestRing = 4;

  Join join = Join::Round;
  Cap cap = Cap::Round;
  /// As in SVG: a miter longer than this many widths becomes a bevel. At least 1.
  double miterLimit = 4;
  /// Unset: a line of four or more points that ends on its first point is a ring.
  std::optional<bool> closed;
  /// The largest gap between the true outline and the output, in input units. Unset: 1% of the half width.
  std::optional<double> tolerance;

  double toleranceFor(double halfWidth) const { return tolerance.value_or(defaultShare * halfWidth); }
  /// Right too where a share of the half width would underflow.
  double toleranceInRadii(double halfWidth) const {
    return tolerance ? *tolerance / halfWidth : defaultShare;
  }

  /// A ring's last point may or may not repeat its first.
  bool isRing(const Lines& lines, std::size_t line) const {
    const std::size_t begin = lines.begin(line);
    const std::size_t end = lines.end(line);
    return closed ? *closed : end - begin >= shortestRing && lines.point(begin) == lines.point(end - 1);
  }
};

/// Triangles wind counter-clockwise when y points up. Arrays that were not asked for stay empty.
struct Triangles {
  Vec2 origin{};
  /// x, y per vertex, relative to `origin`. The precision asked for decides which of the two is filled.
  Array<float> positions;
  Array<double> positions64;
  Array<std::uint32_t> indices;
  /// Input i owns indices[ranges[i]] up to indices[ranges[i + 1]]. Empty where inputs were merged.
  Array<std::uint32_t> ranges;
  Array<float> z;
  /// RGBA per vertex.
  Array<std::uint8_t> colors;
  /// The length of line before each vertex.
  Array<float> distances;
  /// x, y per vertex: its offset from the centre line in half widths.
  Array<float> normals;

  std::size_t vertexCount() const { return (positions.size() + positions64.size()) / 2; }

  /// Relative to `origin`.
  Vec2 position(std::size_t vertex) const {
    if (positions.empty()) return {positions64[2 * vertex], positions64[2 * vertex + 1]};
    return {positions[2 * vertex], positions[2 * vertex + 1]};
  }
};

/// Checks the stride, the offsets and the count of points. Errors name "coords", "offsets" or "stride".
Failure validateLayout(const Lines& lines);
/// As validateLayout(), and checks every coordinate that a line uses.
Failure validate(const Lines& lines);
Failure validate(const OutlineOptions& options);

}  // namespace raystroke
