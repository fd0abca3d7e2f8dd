#pragma once

// What must hold for any buffer, covered-once stroke or triangulation, judged by brute force.

#include "planar/thick_lines.hpp"
#include "planar_checks.hpp"
#include "random.hpp"

namespace raystroke::test {

/// Whether SVG's stroke shape holds a point, piece by piece. Paths are open, and a ring repeats two points.
struct StrokeShape {
  std::vector<Path> paths;
  double radius;
  OutlineOptions options;
  BufferSide side = BufferSide::Both;
  /// Whether one side stops where it would cross the line, as a line's buffer does and a polygon's band need
  /// not.
  bool stopsAtLine = true;
  /// A stretch that runs back this near another, as a share of their size, lies on it.
  double contact = 1e-11;

  bool holds(Vec2 point) const {
    return std::ranges::any_of(paths, [&](const Path& path) { return pathHolds(path, point); });
  }

  /// `either` picks the larger of two right answers: a band may be cut back where it pokes through a sharp
  /// turn, and rounding decides whether a stretch lies on another.
  bool holds(Vec2 point, bool either) const {
    if (side == BufferSide::Both || either) return holds(point);
    if (stopsAtLine) return StrokeShape{paths, radius, options, side, true, -contact}.holds(point);
    return holds(point) &&
           !StrokeShape{paths, radius, options,
                        side == BufferSide::Left ? BufferSide::Right : BufferSide::Left, false}
                .holds(point);
  }

 private:
  bool onSide(double leftward) const {
    return side == BufferSide::Both || (leftward > 0) == (side == BufferSide::Left);
  }

  /// Whether the way from `foot` to `point` passes through the path, from the wanted side to the other.
  bool crossesOver(const Path& path, Vec2 foot, Vec2 point) const {
    if (side == BufferSide::Both || !stopsAtLine) return false;
    const double sign = side == BufferSide::Left ? 1 : -1;
    for (std::size_t index = 0; index + 1 < path.size(); ++index) {
      const Vec2 a = path[index], b = path[index + 1];
      const double near = contact * (length(b - a) + radius + length(a)) * length(b - a);
      const bool crosses = sign * cross(b - a, foot - a) > near && sign * cross(b - a, point - a) < 0;
      if (crosses && cross(point - foot, a - foot) * cross(point - foot, b - foot) <= 0) return true;
    }
    return false;
  }

  bool capHolds(Vec2 offset, Vec2 direction) const {
    if (side != BufferSide::Both || options.cap == Cap::Butt || dot(offset, direction) < 0) return false;
    if (options.cap == Cap::Round) return length(offset) <= radius;
    return dot(offset, direction) <= radius && std::abs(cross(direction, offset)) <= radius;
  }

  bool joinHolds(Vec2 offset, Vec2 in, Vec2 out) const {
    if (dot(offset, in) < 0 || dot(offset, out) > 0) return false;
    if (std::abs(cross(in, out)) > 0x1p-44 && !onSide(-cross(in, out))) return false;
    if (options.join == Join::Round) return length(offset) <= radius;
    const double halfCosine = length(in + out) / 2;
    if (options.join == Join::Miter && halfCosine * options.miterLimit >= 1) {
      return std::abs(cross(in, offset)) <= radius && std::abs(cross(out, offset)) <= radius;
    }
    return dot(offset, in - out) <= radius * halfCosine * length(in - out) && in != out;
  }

  bool pathHolds(Path path, Vec2 point) const {
    const bool closes = options.closed.value_or(path.size() >= 4 && path.front() == path.back());
    if (closes && !path.empty()) path.push_back(path.front());
    path.erase(std::unique(path.begin(), path.end()), path.end());
    if (path.size() < 2)
      return !path.empty() && (capHolds(point - path[0], {1, 0}) || capHolds(point - path[0], {-1, 0}));
    if (closes) path.push_back(path[1]);
    Vec2 before{};
    for (std::size_t index = 0; index + 1 < path.size(); ++index) {
      const Vec2 along = path[index + 1] - path[index], offset = point - path[index];
      const Vec2 direction = along / length(along);
      const double ahead = dot(offset, direction), aside = cross(direction, offset);
      if (ahead >= 0 && ahead <= length(along) && std::abs(aside) <= radius && onSide(aside) &&
          !crossesOver(path, path[index] + direction * ahead, point))
        return true;
      if (index > 0 ? joinHolds(offset, before, direction) && !crossesOver(path, path[index], point)
                    : !closes && capHolds(offset, -direction))
        return true;
      before = direction;
    }
    return !closes && capHolds(point - path.back(), before);
  }
};

/// Compares the coverage of random points near the lines with the truth. They may differ only where the truth
/// is the other way somewhere within `slack`.
template <class Truth, class Coverage>
std::string coverageProblem(const Lines& near, double reach, double slack, Random& random, Truth truth,
                            Coverage count) {
  for (int sample = 0; sample < 40 && near.pointCount() > 0; ++sample) {
    const int index = random.integer(0, int(near.pointCount()) - 1);
    const Vec2 a = near.point(index), b = near.point(std::min<std::size_t>(index + 1, near.pointCount() - 1));
    const Vec2 point = a + (b - a) * (sample % 2 ? random.uniform() : 0) + random.vec2(1.3 * reach);
    const int covered = count(point);
    if (covered > 1) return "a point is covered twice";
    bool agrees = truth(point, covered == 1) == (covered == 1);
    for (int trial = 0; !agrees && trial < 2000; ++trial)
      agrees = truth(point + random.vec2(slack), covered == 1) == (covered == 1);
    if (!agrees) return covered ? "a point is covered that should not be" : "a point is left uncovered";
  }
  return "";
}

inline double magnitudeOf(const Lines& lines) {
  double largest = 0;
  for (const double value : lines.coords) largest = std::max(largest, std::abs(value));
  return largest;
}

/// Every corner, and the middle of every edge, must be `radius` from the lines.
inline std::string distanceProblem(const Polygons& result, const Lines& lines, double radius, double slack) {
  const Lines rings = result.view().rings;
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    for (std::size_t index = rings.begin(ring); index + 1 < rings.end(ring); ++index) {
      for (const Vec2 point : {rings.point(index), (rings.point(index) + rings.point(index + 1)) / 2}) {
        if (std::abs(distanceTo(lines, point) - radius) > slack) return "the boundary is not at the distance";
      }
    }
  }
  return "";
}

inline std::string lineBufferProblem(const StrokeShape& shape, Random& random) {
  const Paths input(shape.paths);
  const auto result = buffer(input.view(), shape.radius, {shape.options, shape.side});
  if (!result) return result.error().problem;
  if (auto problem = polygonProblem(*result); !problem.empty()) return problem;
  const double slack = shape.options.toleranceFor(shape.radius) * 1.001 + 1e-11 * magnitudeOf(input.view());
  if (shape.options.join == Join::Round && shape.options.cap == Cap::Round &&
      shape.side == BufferSide::Both) {
    if (shape.paths.size() == 1 && !shape.paths[0].empty() && result->polygonOffsets.size() != 2)
      return "not one polygon";
    if (auto problem = distanceProblem(*result, input.view(), shape.radius, slack); !problem.empty())
      return problem;
  }
  return coverageProblem(
      input.view(), shape.radius, 1.5 * slack, random,
      [&](Vec2 point, bool covered) { return shape.holds(point, covered); },
      [&](Vec2 point) { return coverage(result->view(), point); });
}

inline std::string coverProblem(const StrokeShape& shape, Precision precision, bool withSources,
                                Random& random) {
  const Paths input(shape.paths);
  const Lines lines = input.view();
  const std::uint32_t groups[] = {0, std::uint32_t(lines.lineCount())};
  Array<planar::Source> sources;
  const auto result = planar::coverOnce({lines, shape.options, shape.radius}, groups, precision,
                                        withSources ? &sources : nullptr);
  if (!result) return result.error().problem;
  if (auto problem = meshProblem(*result); !problem.empty()) return problem;
  double extent = 0;
  for (std::size_t index = 0; index < lines.pointCount(); ++index)
    extent = std::max(extent, length(lines.point(index) - result->origin));
  const double reach = shape.radius * std::max(shape.options.miterLimit, 1.5);
  const double rounding =
      1e-11 * magnitudeOf(lines) + (precision == Precision::Float32 ? 1e-6 : 1e-11) * (extent + reach);
  if (withSources && sources.size() != result->vertexCount()) return "not one source for each vertex";
  for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
    const auto [from, to] = sources[vertex];
    const double distance =
        distanceToSegment(result->position(vertex) + result->origin, lines.point(from), lines.point(to));
    if (distance > (from == to ? reach : shape.radius) + rounding) return "a vertex is far from its source";
  }
  return coverageProblem(
      lines, shape.radius, 1.5 * shape.options.toleranceFor(shape.radius) + rounding, random,
      [&](Vec2 point, bool covered) { return shape.holds(point, covered); },
      [&](Vec2 point) { return coverage(*result, point); });
}

/// The rings are one polygon, however they cross. Its repair and its triangles must fill the same.
inline std::string repairProblem(const std::vector<Path>& rings, Random& random) {
  const Paths input(rings);
  const std::uint32_t offsets[] = {0, std::uint32_t(rings.size())};
  const PolygonsView polygon{input.view(), offsets};
  const auto repaired = buffer(polygon, 0);
  if (!repaired) return repaired.error().problem;
  if (auto problem = polygonProblem(*repaired); !problem.empty()) return problem;
  double extent = 0;
  for (std::size_t index = 0; index < polygon.rings.pointCount(); ++index)
    extent = std::max(extent, length(polygon.rings.point(index) - polygon.rings.point(0)));
  const double rounding = 1e-12 * magnitudeOf(polygon.rings);
  const auto truth = [&](Vec2 point, bool covered) {
    return distanceTo(polygon.rings, point) <= rounding ? covered : coverage(polygon, point) == 1;
  };
  for (const Precision precision : {Precision::Float32, Precision::Float64}) {
    const auto triangles = triangulate(polygon, precision);
    if (!triangles) return triangles.error().problem;
    if (auto problem = meshProblem(*triangles); !problem.empty()) return problem;
    const double slack = rounding + (precision == Precision::Float32 ? 1e-6 * extent : 0);
    if (std::abs(area(*triangles) - area(*repaired)) > slack * extent * double(polygon.rings.pointCount()))
      return "the areas differ";
  }
  return coverageProblem(polygon.rings, extent / 4, rounding, random, truth,
                         [&](Vec2 point) { return coverage(repaired->view(), point); });
}

/// Whether a ring is anywhere thinner than `width`.
inline bool hasHair(const Lines& rings, double width) {
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    const std::size_t first = rings.begin(ring), count = rings.end(ring) - first - 1;
    const auto corner = [&](std::size_t index) { return rings.point(first + index % count); };
    for (std::size_t edge = 0; edge < count; ++edge) {
      for (std::size_t other = edge + 2; other < edge + count; ++other) {
        if (distanceToSegment(corner(other), corner(edge), corner(edge + 1)) < width) return true;
      }
    }
  }
  return false;
}

/// With round joins a polygon grows or shrinks by distance; with others, by a band along its repaired rings.
inline std::string polygonBufferProblem(const std::vector<Path>& rings, double distance,
                                        OutlineOptions options, Random& random) {
  const Paths input(rings);
  const std::uint32_t offsets[] = {0, std::uint32_t(rings.size())};
  const Polygons repaired = *buffer(PolygonsView{input.view(), offsets}, 0);
  const auto result = buffer(repaired.view(), distance, {options});
  if (!result) return result.error().problem;
  if (auto problem = polygonProblem(*result); !problem.empty()) return problem;

  const Lines border = repaired.view().rings;
  // A part as thin as the grid may be dropped before it grows, so then there is no one right shape.
  if (hasHair(border, 1e-12 * (magnitudeOf(border) + 10 * std::abs(distance)))) return "";
  options.closed = true;
  const double radius = std::abs(distance);
  const auto truth = [&](Vec2 point, bool covered) {
    for (std::size_t polygon = 0; polygon + 1 < repaired.polygonOffsets.size(); ++polygon) {
      const PolygonsView one{border, {&repaired.polygonOffsets[polygon], 2}};
      StrokeShape band{{},
                       radius,
                       options,
                       options.join == Join::Round ? BufferSide::Both
                       : distance > 0              ? BufferSide::Right
                                                   : BufferSide::Left,
                       false};
      for (auto ring = one.polygonOffsets[0]; ring < one.polygonOffsets[1]; ++ring) {
        Path& path = band.paths.emplace_back();
        for (auto index = border.begin(ring); index < border.end(ring); ++index)
          path.push_back(border.point(index));
      }
      const bool inside = coverage(one, point) == 1;
      if (distance > 0 ? inside || band.holds(point, covered) : inside && !band.holds(point, !covered))
        return true;
    }
    return false;
  };
  const double slack = 1.5 * options.toleranceFor(radius) + 1e-11 * magnitudeOf(border);
  return coverageProblem(border, radius, slack, random, truth,
                         [&](Vec2 point) { return coverage(result->view(), point); });
}

}  // namespace raystroke::test
