#pragma once

// Two corners at a time, one in each lane of a SIMD value.

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::detail::stroke {

struct Vec2Lanes {
  simd::F64x2 x, y;
};

inline Vec2Lanes operator*(Vec2Lanes vector, simd::F64x2 factor) {
  return {vector.x * factor, vector.y * factor};
}
inline Vec2Lanes operator+(Vec2Lanes a, Vec2Lanes b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2Lanes operator-(Vec2Lanes a, Vec2Lanes b) { return {a.x - b.x, a.y - b.y}; }
inline simd::F64x2 dot(Vec2Lanes a, Vec2Lanes b) { return a.x * b.x + a.y * b.y; }
inline simd::F64x2 cross(Vec2Lanes a, Vec2Lanes b) { return a.x * b.y - a.y * b.x; }

inline simd::F64x2 asPair(Vec2 vector) { return simd::F64x2{vector.x, vector.y}; }
inline Vec2 asVec2(simd::F64x2 pair) { return {pair[0], pair[1]}; }

/// As the first argument of RAYSTROKE_OBSERVE, it reports a step for each lane that took one. Code without
/// branches also runs on lanes that hold nothing.
struct Where {
  bool first, second = false;
};

}  // namespace raystroke::detail::stroke

#ifdef RAYSTROKE_RECORD
namespace raystroke::math::observer {

inline auto laneOf(const auto& value, int /*lane*/) { return value; }
inline double laneOf(simd::F64x2 value, int lane) { return value[lane]; }
inline bool laneOf(simd::Mask64x2 value, int lane) { return value[lane] != 0; }
inline Vec2 laneOf(detail::stroke::Vec2Lanes value, int lane) { return {value.x[lane], value.y[lane]}; }

template <class... Values>
void step(const char* file, int line, detail::stroke::Where where, const char* name,
          const Values&... values) {
  if (where.first) step(file, line, name, laneOf(values, 0)...);
  if (where.second) step(file, line, name, laneOf(values, 1)...);
}

}  // namespace raystroke::math::observer
#endif
