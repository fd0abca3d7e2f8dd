#include <catch2/catch_test_macros.hpp>

#include "planar/ear_clipper.hpp"
#include "planar/overlay.hpp"
#include "support/planar_properties.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// On so coarse a grid, corners often lie in line, on each other's edges and on the diagonals of ears.
Path coarseRing(Random& random, bool roundACentre) {
  const int count = random.integer(3, roundACentre ? 70 : 8);
  const double sense = random.integer(0, 1) ? 6.28 : -6.28;
  Path ring;
  for (int corner = 0; corner < count; ++corner) {
    const double angle = sense * corner / count;
    const Vec2 point = roundACentre
                           ? Vec2{std::cos(angle), std::sin(angle)} * (random.integer(2, 4) * count / 6.0)
                           : random.vec2(2.5);
    ring.push_back({std::round(point.x), std::round(point.y)});
  }
  return ring;
}

bool isTaken(const Path& ring) {
  planar::Graph graph;
  for (const Vec2 corner : ring) graph.addCorner(corner, 1);
  graph.closeRing(0);
  planar::EarClipper ears;
  std::uint32_t indices[3 * planar::EarClipper::mostCorners];
  return ears.load(graph) && ears.clip(0, indices);
}

}  // namespace

TEST_CASE("small rings give triangles that fill what the plane sweep does, whether simple or not") {
  int taken = 0;
  constexpr int seeds = 1500;
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Path ring = coarseRing(random, seed % 5 == 0);
    taken += isTaken(ring);
    REQUIRE(repairProblem({ring}, random) == "");
  }
  CHECK(taken > seeds / 5);
  CHECK(taken < seeds * 4 / 5);
}

TEST_CASE("ears are clipped only from a ring that is simple") {
  CHECK(isTaken({{0, 0}, {2, 0}, {4, 0}, {4, 4}, {4, 4}, {2, 1}, {0, 4}, {0, 0}}));
  // It touches itself; it has a spike; it turns left all the way, but twice round.
  CHECK_FALSE(isTaken({{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}));
  CHECK_FALSE(isTaken({{0, 0}, {6, 0}, {4, 0}, {4, 4}}));
  CHECK_FALSE(isTaken({{0, 10}, {-6, -8}, {10, 3}, {-10, 3}, {6, -8}}));
  // It is monotone, but its two sides cross, or touch.
  CHECK_FALSE(isTaken({{0, 0}, {4, 2}, {-1, 4}, {0, 6}, {1, 4}, {-4, 2}}));
  CHECK_FALSE(isTaken({{0, 0}, {4, 2}, {0, 4}, {4, 6}, {0, 8}}));
}

TEST_CASE("ears are clipped from just those rings that the plane sweep finds simple") {
  planar::Overlay overlay;
  int simple = 0;
  for (int seed = 0; seed < 20'000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Path ring = coarseRing(random, seed % 10 == 0);
    // Moving one corner of a large ring makes near misses far along it.
    if (seed % 20 == 0) ring[0] = ring[random.integer(0, int(ring.size()) - 1)] + Vec2{1, 0};
    if (ring.size() > planar::EarClipper::mostCorners) continue;
    planar::Graph& graph = overlay.begin();
    for (const Vec2 corner : ring) graph.addCorner(corner, 1);
    graph.closeRing(0);
    REQUIRE(overlay.resolve(planar::Rule::NonZero));
    const planar::Region& region = overlay.result();
    const bool isSimple =
        overlay.wasSimple() && !region.edges.empty() && region.edges.size() == region.points.size();
    REQUIRE(isTaken(ring) == isSimple);
    simple += isSimple;
  }
  CHECK(simple > 4000);
}
