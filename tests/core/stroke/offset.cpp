#include <catch2/catch_test_macros.hpp>

#include "stroke/awkward_lines.hpp"
#include "stroke/offset_checks.hpp"

using namespace raystroke;
using namespace raystroke::test;

TEST_CASE("an offset is all that lies at the distance on one side, and nothing else") {
  for (int seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const AwkwardLines line(random, 1, seed % 50 == 0 ? 100 : 10);
    const double distance = std::pow(10, random.uniform(-1.3, 0.7)) * (seed % 2 ? 1 : -1);
    const auto result = offset(line.view(), distance, {.closed = false});
    REQUIRE(result);
    REQUIRE(faultInOffset(*result, line.view(), distance, 0.01 * std::abs(distance), 1e-7) == "");
  }
}

TEST_CASE("the offset of a line that always moves on is one piece, in the line's direction") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<double> coords{-50, 0, -20, 0};
    for (int point = 0; point < 60; ++point)
      coords.insert(coords.end(), {0.3 * point, random.uniform(-0.5, 0.5)});
    coords.insert(coords.end(), {40, 0, 70, 0});
    const double distance = random.uniform(-5, 5);
    const Polylines result = *offset({coords}, distance, {.join = Join(seed % 3)});
    const Lines pieces = result.view();
    REQUIRE(pieces.lineCount() == 1);
    CHECK(length(pieces.point(0) - Vec2{-50, distance}) < 1e-9);
    CHECK(length(pieces.point(pieces.pointCount() - 1) - Vec2{70, distance}) < 1e-9);
  }
}
