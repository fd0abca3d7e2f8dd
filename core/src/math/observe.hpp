#pragma once

// A kernel reports its steps with RAYSTROKE_OBSERVE("name", values...), just after the lines that took the
// step. It compiles to nothing, arguments included, except in the recording build that the lessons run.

#ifdef RAYSTROKE_RECORD

#include "raystroke/vec.hpp"

namespace raystroke::math::observer {

/// The recording module defines these two.
void beginStep(const char* name, const char* file, int line);
void add(double value);

inline void add(Vec2 value) {
  add(value.x);
  add(value.y);
}

inline void add(Vec3 value) {
  add(value.x);
  add(value.y);
  add(value.z);
}

inline void add(const Box& value) {
  add(value.min);
  add(value.max);
}

template <class... Values>
void step(const char* file, int line, const char* name, const Values&... values) {
  beginStep(name, file, line);
  (add(values), ...);
}

}  // namespace raystroke::math::observer

#define RAYSTROKE_OBSERVE(...) ::raystroke::math::observer::step(__FILE__, __LINE__, __VA_ARGS__)
#else
#define RAYSTROKE_OBSERVE(...) static_cast<void>(0)
#endif
