#pragma once

#include <cstdint>

#include "raystroke/vec.hpp"

namespace raystroke::map {

/// A point of a line with all that it carries. What the layer does not have is 0.
struct Vertex {
  Vec2 place;
  double time;
  /// From the start of its line.
  double distance;
  float value, width, offset, height;
  std::uint32_t color;
};

inline double mix(double from, double to, double t) { return from + t * (to - from); }

inline double colorByte(std::uint32_t color, int shift) { return (color >> shift) & 255; }

inline Vertex mix(const Vertex& from, const Vertex& to, double t) {
  std::uint32_t color = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const double byte = mix(colorByte(from.color, shift), colorByte(to.color, shift), t);
    color |= std::uint32_t(std::nearbyint(byte)) << shift;
  }
  return {.place = from.place + (to.place - from.place) * t,
          .time = mix(from.time, to.time, t),
          .distance = mix(from.distance, to.distance, t),
          .value = float(mix(from.value, to.value, t)),
          .width = float(mix(from.width, to.width, t)),
          .offset = float(mix(from.offset, to.offset, t)),
          .height = float(mix(from.height, to.height, t)),
          .color = color};
}

}  // namespace raystroke::map
