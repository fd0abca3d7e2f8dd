#pragma once

// Reads a packed level as the vertex shader does, from the description in raystroke/map.hpp alone.

#include <algorithm>
#include <bit>
#include <numbers>
#include <vector>

#include "raystroke/map.hpp"

namespace raystroke::test {

inline float floatOf(std::int32_t bits) { return std::bit_cast<float>(bits); }

inline Vec2 packedPlace(const map::Level& level, std::size_t point) {
  const map::Texel texel = level.places[point];
  const Vec2 part{double(texel.z & 65535), double((texel.z >> 16) & 65535)};
  return (Vec2{double(texel.x), double(texel.y)} + part / 65536) / map::format.stepsPerWorld;
}

inline Vec2 drawnPlace(const map::Level& level, std::size_t point, double spread) {
  if (level.joints.empty()) return packedPlace(level, point);
  std::size_t joint = level.firstLeaf + point;
  while (floatOf(level.joints[2 * joint].x) <= spread) joint = level.joints[2 * joint].y;
  const map::Texel motion = level.joints[2 * joint + 1];
  return packedPlace(level, level.joints[2 * joint].w) + Vec2{floatOf(motion.x), floatOf(motion.y)} +
         Vec2{floatOf(motion.z), floatOf(motion.w)} * spread;
}

struct DrawnSegment {
  Vec2 from, to;

  double distanceTo(Vec2 point) const {
    const Vec2 span = to - from;
    const double t = from == to ? 0 : std::clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0);
    return length(point - (from + span * t));
  }
};

/// The segments of one entry of `starts` that have some length.
inline std::vector<DrawnSegment> drawnSegments(const map::Level& level, double spread = 0,
                                               std::size_t entry = 0) {
  std::vector<DrawnSegment> segments;
  for (std::size_t point = level.starts[entry]; point < level.starts[entry + 1]; ++point) {
    if (!(level.places[point].w & map::format.segment)) continue;
    const DrawnSegment segment{drawnPlace(level, point, spread), drawnPlace(level, point + 1, spread)};
    if (segment.from != segment.to) segments.push_back(segment);
  }
  return segments;
}

inline double distanceTo(const std::vector<DrawnSegment>& segments, Vec2 point) {
  double nearest = INFINITY;
  for (const DrawnSegment& segment : segments) nearest = std::min(nearest, segment.distanceTo(point));
  return nearest;
}

inline constexpr double degree = std::numbers::pi / 180;

inline Vec2 worldOf(Vec2 lngLat) {
  return {lngLat.x / 360 + 0.5, 0.5 - std::asinh(std::tan(lngLat.y * degree)) / (2 * std::numbers::pi)};
}

inline Vec2 lngLatOf(Vec2 world) {
  return {(world.x - 0.5) * 360, std::atan(std::sinh((0.5 - world.y) * 2 * std::numbers::pi)) / degree};
}

/// Features of one line each.
struct MapInput {
  std::vector<double> coords;
  std::vector<std::uint32_t> firstPoint{0}, firstLine{0};
  std::vector<std::uint8_t> zeros, rings;

  MapInput& add(const std::vector<Vec2>& lngLats, bool isRing = false) {
    for (const Vec2 point : lngLats) coords.insert(coords.end(), {point.x, point.y});
    firstPoint.push_back(std::uint32_t(coords.size() / 2));
    firstLine.push_back(std::uint32_t(firstLine.size()));
    zeros.push_back(0);
    rings.push_back(isRing);
    return *this;
  }

  map::Features features() const {
    return {.lines = {coords, firstPoint}, .firstLine = firstLine, .rings = rings, .skipped = zeros};
  }
};

}  // namespace raystroke::test
