#pragma once

// Shapes and motions drawn from any source of numbers, for the seeded tests and the fuzzer.

#include <functional>
#include <list>
#include <vector>

#include "raystroke/shapes.hpp"

namespace raystroke::test {

struct Scenes {
  /// From -8 to 8.
  std::function<double()> number;
  /// From 0 up to but not including a count.
  std::function<int(int)> choice;
  int dimensions = 3;
  double scale = 1;
  Vec3 origin{};
  std::list<std::vector<Vec3>> hulls{};

  Vec3 direction() { return {number(), number(), dimensions == 2 ? 0 : number()}; }
  Vec3 vector() { return direction() * scale; }
  Vec3 point() { return origin + vector() / 2; }
  double size() { return std::abs(number()) * scale / 4; }
  Vec3 half() { return {size(), size(), dimensions == 2 ? 0 : size()}; }

  Shape shape() {
    const Vec3 center = point();
    switch (choice(5)) {
      case 0: {
        const Vec3 reach = half();
        return Box{center - reach, center + reach};
      }
      case 1: {
        const Vec3 axle = dimensions == 2 ? Vec3{0, 0, number()} : direction();
        return OrientedBox{center, half(), {axle.x, axle.y, axle.z, axle == Vec3{} ? 1 : number()}};
      }
      case 2:
        return Sphere{center, size()};
      case 3:
        return Capsule{center, center + vector() / 2, size() / 2};
      default:
        hulls.emplace_back(1 + choice(8));
        for (Vec3& vertex : hulls.back()) vertex = center + vector() / 4;
        return Convex{hulls.back()};
    }
  }

  Motion motion(bool turning) {
    const Vec3 translation = vector();
    return {translation, !turning ? Vec3{} : dimensions == 2 ? Vec3{0, 0, number()} : direction()};
  }
};

}  // namespace raystroke::test
