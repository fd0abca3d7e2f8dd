#include <catch2/catch_test_macros.hpp>
#include <numbers>
#include <string>

#include "support/random.hpp"
#include "sweep/pair_faults.hpp"
#include "sweep/scenes.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// Seeds take turns at 2D and 3D, at three scales and far from the origin, and at turning. With `whole`, all
/// numbers are small whole ones, so that faces are flush and edges parallel.
template <class Visit>
void forEachPair(int seeds, bool whole, Visit visit) {
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Scenes scenes{[&] { return whole ? random.integer(-8, 8) : random.uniform(-8, 8); },
                  [&](int count) { return random.integer(0, count - 1); }, 2 + seed % 2};
    const int frame = seed / 2 % 5;
    scenes.scale = frame == 1 ? 1e-6 : frame == 2 ? 1e6 : 1;
    if (frame == 3) scenes.origin = {2e7, -1e7, 0};
    const double slack = frame == 3 ? 1e-5 : 1e-9 * scenes.scale;
    visit(PairCheck{scenes.shape(), scenes.motion(seed % 7 >= 5), scenes.shape(),
                    scenes.motion(seed % 7 == 6), scenes.dimensions, slack});
  }
}

}  // namespace

TEST_CASE("every pair of shapes is apart before the time and touches at it, by an independent static test") {
  for (const bool whole : {false, true}) {
    CAPTURE(whole);
    forEachPair(1000, whole, [](const PairCheck& pair) { CHECK(std::string(pair.fault(8)) == ""); });
  }
}

TEST_CASE("swapping two shapes gives the same time and the opposite normal") {
  int hits = 0;
  forEachPair(5000, false, [&](const PairCheck& pair) {
    const auto hit = *sweep(pair.a, pair.motionA, pair.b, pair.motionB, pair.dimensions);
    const auto swapped = *sweep(pair.b, pair.motionB, pair.a, pair.motionA, pair.dimensions);
    REQUIRE(hit.has_value() == swapped.has_value());
    if (!hit) return;
    hits += hit->status == Impact::Status::Hit;
    CHECK(hit->status == swapped->status);
    CHECK(std::abs(hit->time - swapped->time) < 1e-6);
    CHECK(length(hit->normal + swapped->normal) < 1e-3);
  });
  CHECK(hits > 500);
}

TEST_CASE("a tilted plate that spins under a ball, a steady hair away, never hits it") {
  const double tilt = 0.5;
  const OrientedBox plate{{}, {4, 4, 0.1}, {std::sin(tilt / 2), 0, 0, std::cos(tilt / 2)}};
  const Sphere ball{{0, 0, (0.1 + 1 + 1e-4) / std::cos(tilt)}, 1};
  CHECK(!sweep(plate, {{}, {0, 0, 20}}, ball)->has_value());
  CHECK(!sweep(ball, {}, plate, {{}, {0, 0, 20}})->has_value());
}

TEST_CASE("two squares that spin alike, face to face, touch at the time of the closed form") {
  const double gap = 1.6e-7;
  const Motion spin{{}, {0, 0, 8}};
  const auto hit = *sweep(Box{{gap, 0, 0}, {4 + gap, 4, 0}}, spin, Box{{-4, 0, 0}, {0, 4, 0}}, spin, 2);
  REQUIRE(hit);
  CHECK(std::abs(hit->time - std::acos(4 / (4 + gap)) / 8) < 1e-9);
}

TEST_CASE("a turning edge that grazes a corner gets a normal that parts the shapes") {
  const Box box{{-2.000000000000025, -3, -2}, {1.000000000000025, 1, 2}};
  const Box block{{-6, -6, -6}, {-2, -2, -2}};
  const Motion motion{{}, {-8, -8, -8}};
  const SweepHit hit = sweep(box, motion, block).value();
  // They meet after half a turn, which lays the box's z axis along `edge`.
  const Vec3 edge{2, 2, -1};
  CHECK(std::abs(hit.time - std::numbers::pi / length(motion.spin)) < 1e-6);
  CHECK(std::abs(dot(hit.normal, edge)) < 1e-5);
  CHECK(std::min({hit.normal.x, hit.normal.y, hit.normal.z}) > -1e-5);
}
