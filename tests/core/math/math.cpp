#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <vector>

#include "math/sort.hpp"
#include "math/trig.hpp"
#include "support/random.hpp"

using namespace raystroke;

TEST_CASE("trigonometry agrees with the platform's") {
  test::Random random(1);
  for (int round = 0; round < 20000; ++round) {
    const double angle = random.uniform(-1, 1) * (round % 2 == 0 ? 7 : 1e6);
    const Vec2 point = random.vec2(5);
    CAPTURE(angle, point.x, point.y);
    REQUIRE(std::abs(math::sin(angle) - std::sin(angle)) < 3e-16);
    REQUIRE(std::abs(math::cos(angle) - std::cos(angle)) < 3e-16);
    REQUIRE(std::abs(math::atan2(point.y, point.x) - std::atan2(point.y, point.x)) < 1e-15);
  }
  CHECK(length(math::unitVector(1e30)) == 1);
}

TEST_CASE("stableSort orders as std::stable_sort does") {
  struct Item {
    int key, place;
    bool operator==(const Item&) const = default;
  };
  const auto less = [](Item a, Item b) { return a.key < b.key; };
  test::Random random(2);
  for (int count = 0; count < 300; ++count) {
    std::vector<Item> ours(count);
    for (int place = 0; place < count; ++place) ours[place] = {random.integer(0, 20), place};
    auto expected = ours;
    math::stableSort(ours.data(), ours.size(), less);
    std::stable_sort(expected.begin(), expected.end(), less);
    REQUIRE(ours == expected);
  }
}

TEST_CASE("an Array that cannot grow throws and keeps its items") {
  Array<double> items{1, 2, 3};
  CHECK_THROWS_AS(items.extend(SIZE_MAX / 2), std::bad_alloc);
  items.push_back(4);
  CHECK(std::vector(items.begin(), items.end()) == std::vector<double>{1, 2, 3, 4});
}
