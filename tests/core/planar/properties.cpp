// RAYSTROKE_LONG=1 runs 100,000 seeds.

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>

#include "planar/awkward.hpp"

using namespace raystroke;
using namespace raystroke::test;

TEST_CASE("awkward lines give valid buffers, repairs and covered-once triangles of the right shape") {
  const std::uint64_t seeds = std::getenv("RAYSTROKE_LONG") != nullptr ? 100'000 : 600;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    CHECK(awkwardProblem(seed) == "");
  }
}

TEST_CASE("edges that all but coincide leave no hairline crack where a third crosses them") {
  CHECK(awkwardProblem(96748) == "");
}

TEST_CASE("the buffer of a line only grows with the distance") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Paths line({awkwardPath(random, 20)});
    const Polygons smaller = *buffer(line.view(), random.uniform(0.1, 1));
    const Polygons larger = *buffer(line.view(), random.uniform(1.05, 3));
    const Lines corners = smaller.view().rings;
    for (std::size_t corner = 0; corner < corners.pointCount(); ++corner)
      REQUIRE(coverage(larger.view(), corners.point(corner)) == 1);
  }
}

TEST_CASE("the checker itself refuses invalid polygons") {
  const auto problemOf = [](const std::vector<Path>& rings) {
    const Paths flat(rings);
    return polygonProblem(
        {Array<double>(flat.coords), Array<std::uint32_t>(flat.offsets), {0, std::uint32_t(rings.size())}});
  };
  const Path shell{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}};
  CHECK(problemOf({shell, {{1, 1}, {1, 2}, {2, 1}, {1, 1}}}) == "");
  CHECK(problemOf({shell, {{1, 1}, {2, 1}, {1, 2}, {1, 1}}}) == "a ring winds the wrong way");
  CHECK(problemOf({shell, {{1, 1}, {1, 12}, {2, 1}, {1, 1}}}) == "edges cross");
  CHECK(problemOf({shell, {{11, 1}, {11, 2}, {12, 1}, {11, 1}}}) == "a ring lies in the wrong place");
  CHECK(problemOf({shell, {{4, 0}, {4, 9}, {5, 5}, {4, 0}}}) == "an inside is not connected");
}
