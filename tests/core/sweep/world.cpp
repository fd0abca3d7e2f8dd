#include <catch2/catch_test_macros.hpp>
#include <string>

#include "support/random.hpp"
#include "sweep/world_faults.hpp"

using namespace raystroke;
using namespace raystroke::test;

TEST_CASE("sweeps, overlaps and slides in every kind of world agree with an independent static test") {
  int hits = 0;
  int overlaps = 0;
  for (int seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Small whole numbers make faces flush and edges parallel.
    const bool whole = seed % 2 == 0;
    Scenes scenes{[&] { return whole ? random.integer(-8, 8) : random.uniform(-8, 8); },
                  [&](int count) { return random.integer(0, count - 1); }, seed % 5 == 0 ? 2 : 3};
    const TestWorld level = randomWorld(scenes);
    const WorldCheck check{level, scenes.shape(), scenes.motion(seed % 7 == 0)};
    CHECK(std::string(check.fault()) == "");
    if (const auto hit = *sweep(check.world, check.shape, check.motion)) {
      ++(hit->status == Impact::Status::Hit ? hits : overlaps);
    }
  }
  CHECK(hits > 60);
  CHECK(overlaps > 60);
}

TEST_CASE("a turning edge that meets a corner exactly touches at that corner") {
  const Box cube{{-5, -5, -5}, {-3, -3, -3}};
  const Motion motion{{1.2156982421875, 0, 0}, {-4, -4, -7.2156982421875}};
  const Box block{{-2.75, -3, -3}, {-1.25, -1, -1}};
  const TestWorld level = worldOfBoxes({block}, 3);
  for (const SweepHit& hit :
       {sweep(cube, motion, block).value(), sweep(*level.world, cube, motion).value()}) {
    CHECK(length(hit.point - block.min) < 1e-9);
    for (const Vec3& contact : hit.contacts) CHECK(length(contact - block.min) < 1e-9);
  }
}
