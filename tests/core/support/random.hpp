#pragma once

#include <cstdint>

#include "raystroke/vec.hpp"

namespace raystroke::test {

/// SplitMix64 (Steele, Lea and Flood, 2014): the same numbers on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  double uniform(double low = 0, double high = 1) {
    return low + (high - low) * double(next() >> 11) * 0x1p-53;
  }
  /// Both ends are included.
  int integer(int low, int high) { return low + int(next() % std::uint64_t(high - low + 1)); }
  Vec2 vec2(double reach) { return {uniform(-reach, reach), uniform(-reach, reach)}; }
  Vec3 vec3(double reach) { return {uniform(-reach, reach), uniform(-reach, reach), uniform(-reach, reach)}; }

 private:
  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  std::uint64_t state_;
};

}  // namespace raystroke::test
