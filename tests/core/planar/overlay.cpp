#include <catch2/catch_test_macros.hpp>

#include "awkward.hpp"
#include "support/overlay_properties.hpp"

using namespace raystroke;
using namespace raystroke::test;

TEST_CASE("overlays of awkward rings are valid and hold the right points") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    CHECK(overlayProblem(awkwardShape(random).paths, random) == "");
  }
}
