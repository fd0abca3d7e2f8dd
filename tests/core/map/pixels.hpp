#pragma once

// Lines given in pixels of a map at about zoom 11, with y down.

#include "map/level_reader.hpp"
#include "support/random.hpp"

namespace raystroke::test {

inline constexpr double pixel = 1e-6;
inline constexpr Vec2 corner{0.52, 0.35};

inline Vec2 placeOf(Vec2 pixels) { return corner + pixels * pixel; }

inline std::vector<Vec2> lngLatsOf(std::vector<Vec2> pixels) {
  for (Vec2& point : pixels) point = lngLatOf(placeOf(point));
  return pixels;
}

inline std::vector<DrawnSegment> segmentsOf(const std::vector<Vec2>& points) {
  std::vector<DrawnSegment> segments;
  for (std::size_t point = 1; point < points.size(); ++point)
    segments.push_back({points[point - 1], points[point]});
  return segments;
}

inline std::vector<DrawnSegment> inPixels(std::vector<DrawnSegment> segments) {
  for (DrawnSegment& segment : segments)
    segment = {(segment.from - corner) / pixel, (segment.to - corner) / pixel};
  return segments;
}

/// Steps of up to `longest`, whose heading stays within `widest` radians of east.
inline std::vector<Vec2> wander(Random& random, int count, double longest, double widest) {
  std::vector<Vec2> points{{0, 0}};
  double heading = 0;
  while (int(points.size()) < count) {
    heading = std::clamp(heading + random.uniform(-1, 1), -widest, widest);
    points.push_back(points.back() +
                     Vec2{std::cos(heading), std::sin(heading)} * random.uniform(0.01, longest));
  }
  return points;
}

}  // namespace raystroke::test
