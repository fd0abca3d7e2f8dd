#pragma once

#include <cmath>

#include "raystroke/limits.hpp"
#include "raystroke/result.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::math {

/// False for NaN, the infinities and anything past limits::magnitude.
inline bool inRange(double value) { return std::abs(value) <= limits::magnitude; }
inline bool inRange(Vec2 value) { return inRange(value.x) && inRange(value.y); }
inline bool inRange(Vec3 value) { return inRange(value.x) && inRange(value.y) && inRange(value.z); }

/// The error for a value that is not inRange().
inline Error outOfRange(double value, const char* subject, std::size_t index = Error::noIndex) {
  if (std::isnan(value)) return invalidInput(subject, "is NaN", index);
  if (std::isinf(value)) return invalidInput(subject, "is infinite", index);
  return invalidInput(subject, "is beyond 1e30", index);
}

}  // namespace raystroke::math
