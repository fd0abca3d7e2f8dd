#pragma once

#include "input.hpp"
#include "support/planar_checks.hpp"

namespace raystroke::fuzz {

/// The rest of the input, as one or more paths that are not empty.
inline std::vector<test::Path> paths(FuzzedDataProvider& input) {
  std::vector<test::Path> result{{{coordinate(input), coordinate(input)}}};
  for (int point = 0; point < 24 && input.remaining_bytes() > 0; ++point) {
    const int kind = input.ConsumeIntegralInRange(0, 15);
    if (kind == 15) result.emplace_back();
    result.back().push_back(kind == 14 ? result.back().front() : Vec2{coordinate(input), coordinate(input)});
  }
  return result;
}

}  // namespace raystroke::fuzz
