#pragma once

// What every stroke has to satisfy, for the property tests and the fuzzer.

#include <sstream>
#include <string>

#include "stroke/reference_stroke.hpp"
#include "support/random.hpp"

namespace raystroke::test {

struct Corners {
  Vec2 a, b, c;

  double area() const { return cross(b - a, c - a) / 2; }
  /// How far inside the nearest edge the point is; negative outside.
  double depth(Vec2 point) const {
    if (area() <= 0) return -HUGE_VAL;
    const auto from = [point](Vec2 p, Vec2 q) { return cross(q - p, point - p) / length(q - p); };
    return std::min({from(a, b), from(b, c), from(c, a)});
  }
};

inline Corners cornersAt(const Triangles& triangles, std::size_t index) {
  const auto corner = [&](std::size_t at) {
    return triangles.position(triangles.indices[at]) + triangles.origin;
  };
  return {corner(index), corner(index + 1), corner(index + 2)};
}

inline double areaOf(const Triangles& triangles) {
  double area = 0;
  for (std::size_t index = 0; index < triangles.indices.size(); index += 3)
    area += cornersAt(triangles, index).area();
  return area;
}

/// The first thing wrong with the arrays, or "". `margin` is what rounding may move a vertex by.
inline std::string faultInArrays(const Triangles& triangles, const Lines& lines, const StrokeOptions& options,
                                 double margin) {
  const std::size_t vertices = triangles.vertexCount();
  if (triangles.z.size() != (lines.stride == 3 ? vertices : 0) ||
      triangles.colors.size() != (options.colors.empty() && options.lineColors.empty() ? 0 : 4 * vertices) ||
      triangles.distances.size() != (options.distances ? vertices : 0) ||
      triangles.normals.size() != (options.normals ? 2 * vertices : 0)) {
    return "an attribute has the wrong length";
  }
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    if (!std::isfinite(length(triangles.position(vertex)))) return "a position is not finite";
  }
  if (std::ranges::any_of(triangles.indices, [=](std::size_t index) { return index >= vertices; })) {
    return "an index is out of range";
  }
  const bool merged = options.overlap == Overlap::Once;
  if (triangles.ranges.size() != (merged ? 0 : lines.lineCount() + 1) ||
      !std::ranges::is_sorted(triangles.ranges) ||
      (!merged && triangles.ranges.back() != triangles.indices.size())) {
    return "the ranges do not divide the indices";
  }
  for (std::size_t index = 0; index < triangles.indices.size(); index += 3) {
    const Corners corners = cornersAt(triangles, index);
    const double span = length(corners.b - corners.a) + length(corners.c - corners.a);
    if (corners.area() < -margin * span) return "a triangle winds clockwise";
  }
  return "";
}

/// Compares with the reference at `samples` points for each line. Gives the first fault, or "".
inline std::string faultInStroke(const Triangles& triangles, const Lines& lines, const StrokeOptions& options,
                                 double margin, int samples) {
  if (std::string fault = faultInArrays(triangles, lines, options, margin); !fault.empty()) return fault;
  std::vector<ReferenceStroke> references;
  references.reserve(lines.lineCount());
  for (std::size_t line = 0; line < lines.lineCount(); ++line) references.emplace_back(lines, line, options);

  Random random(samples);
  const bool merged = options.overlap == Overlap::Once;
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    if (lines.begin(line) == lines.end(line)) continue;
    std::vector<Corners> owned;
    const std::size_t end = merged ? triangles.indices.size() : triangles.ranges[line + 1];
    for (std::size_t index = merged ? 0 : triangles.ranges[line]; index < end; index += 3) {
      owned.push_back(cornersAt(triangles, index));
    }
    const auto depthInShape = [&](Vec2 point, bool shrinkArcs) {
      double depth = references[line].depth(point, shrinkArcs);
      if (!merged) return depth;
      for (const auto& reference : references) depth = std::max(depth, reference.depth(point, shrinkArcs));
      return depth;
    };

    for (int sample = 0; sample < samples; ++sample) {
      const std::size_t from = random.integer(int(lines.begin(line)), int(lines.end(line)) - 1);
      const Vec2 step =
          lines.point(from + 1 < lines.end(line) ? from + 1 : lines.begin(line)) - lines.point(from);
      const double width = widthAt(options, line, from);
      Vec2 point = lines.point(from) + step * std::max(random.uniform(-1, 1), 0.0) + random.vec2(0.7 * width);
      if (sample % 3 == 0 && !owned.empty()) {
        const auto [a, b, c] = owned[random.integer(0, int(owned.size()) - 1)];
        const Vec2 onEdge = b + (c - b) * random.uniform();
        point = a + (onEdge - a) * random.uniform();
      }
      int surely = 0;
      int nearly = 0;
      for (const Corners& corners : owned) {
        const double depth = corners.depth(point);
        surely += depth > margin;
        nearly += depth > -margin;
      }
      const char* fault = nearly == 0 && depthInShape(point, true) > margin    ? "gap"
                          : surely > 0 && depthInShape(point, false) < -margin ? "spill"
                          : surely > 1 && options.overlap != Overlap::Allow    ? "overlap"
                                                                               : nullptr;
      if (fault == nullptr) continue;
      std::ostringstream message;
      message << fault << " in line " << line << " at " << point.x << ", " << point.y;
      return message.str();
    }
  }
  return "";
}

}  // namespace raystroke::test
