#include <catch2/catch_test_macros.hpp>

#include "map/pixels.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// Both sides are packed once, and read at any offset.
class Parallels {
 public:
  explicit Parallels(const std::vector<Vec2>& points, Join join = Join::Round, bool isPolygon = false)
      : level_(map::Packer::create(MapInput().add(lngLatsOf(points), isPolygon).features(),
                                   {.right = true, .left = true, .join = join})
                   .value()
                   .pack(0)
                   .value()) {}

  std::vector<DrawnSegment> at(double offset) const {
    return inPixels(drawnSegments(level_, std::abs(offset) * pixel, offset < 0));
  }

 private:
  map::Level level_;
};

double lengthOf(const std::vector<DrawnSegment>& segments) {
  double sum = 0;
  for (const DrawnSegment& segment : segments) sum += length(segment.to - segment.from);
  return sum;
}

bool hasLoop(const std::vector<DrawnSegment>& segments) {
  const auto straddles = [](const DrawnSegment& a, const DrawnSegment& b) {
    return cross(a.to - a.from, b.from - a.from) * cross(a.to - a.from, b.to - a.from) < -1e-9;
  };
  for (std::size_t later = 2; later < segments.size(); ++later) {
    for (std::size_t earlier = 0; earlier + 1 < later; ++earlier) {
      if (straddles(segments[earlier], segments[later]) && straddles(segments[later], segments[earlier]))
        return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("an offset corner is trimmed inside, and follows its join outside") {
  const std::vector<Vec2> elbow{{0, 0}, {100, 0}, {100, 100}};
  CHECK(distanceTo(Parallels(elbow).at(10), {90, 10}) < 1e-3);
  CHECK(std::abs(lengthOf(Parallels(elbow).at(10)) - 180) < 1e-3);
  CHECK(std::abs(lengthOf(Parallels(elbow).at(-10)) - (200 + 5 * std::numbers::pi)) < 0.1);
  CHECK(std::abs(lengthOf(Parallels(elbow, Join::Miter).at(-10)) - 220) < 1e-3);
}

TEST_CASE("the parallel of a winding line keeps its distance and has no loop, at any offset") {
  for (int seed = 1; seed <= 40; ++seed) {
    Random random(seed);
    std::vector<Vec2> points = wander(random, 60, seed % 2 ? 3 : 25, 1.2);
    points.insert(points.begin(), {-200, 0});
    points.push_back(points.back() + Vec2{200, 0});
    const std::vector<DrawnSegment> line = segmentsOf(points);
    const Parallels parallels(points);
    for (const double offset : {0.5, -2.0, 7.0, -11.0, 30.0, -30.0}) {
      CAPTURE(seed, offset);
      const std::vector<DrawnSegment> parallel = parallels.at(offset);
      REQUIRE(!hasLoop(parallel));
      for (const DrawnSegment& segment : parallel) {
        const double share = distanceTo(line, segment.to) / std::abs(offset);
        REQUIRE((share > 0.999 && share < 1.01));
      }
    }
  }
}

TEST_CASE("an offset never cuts or drops a line") {
  SECTION("where it crosses itself") {
    const std::vector<Vec2> loop{{0, 0}, {200, 0}, {200, 100}, {100, 100}, {100, -100}};
    CHECK(std::abs(lengthOf(Parallels(loop).at(10)) - (600 - 6 * 10)) < 1e-2);
  }
  SECTION("where it comes back the way it went, or nearly") {
    for (const double gap : {0.0, 0.5, -0.5}) {
      CAPTURE(gap);
      const std::vector<DrawnSegment> parallel = Parallels({{0, 0}, {300, 0}, {0, gap}}).at(10);
      for (const Vec2 point : {Vec2{5, 10}, {295, 10}, {295, -10}, {5, -10}})
        CHECK(distanceTo(parallel, point) < 0.6);
    }
  }
  SECTION("inside a hairpin that is narrower than the offset") {
    const std::vector<DrawnSegment> parallel = Parallels({{0, 0}, {300, 0}, {300, 4}, {0, 4}}).at(10);
    for (const Vec2 point : {Vec2{5, 10}, {290, 10}, {290, -6}, {5, -6}})
      CHECK(distanceTo(parallel, point) < 1e-2);
  }
  SECTION("inside a ring or a V that is smaller than the offset") {
    CHECK(lengthOf(Parallels({{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}}).at(50)) > 5);
    CHECK(lengthOf(Parallels({{0, 0}, {40, 10}, {0, 20}}).at(50)) > 15);
  }
}

TEST_CASE("a spur, a bay or a step back that is small beside the offset leaves no loop") {
  const std::vector<std::vector<Vec2>> lines{{{-99, 0}, {0, 0}, {0, 2}, {0, 0}, {99, 0}},
                                             {{-99, 0}, {0, 0}, {-1, 0}, {99, 0}},
                                             {{-99, 0}, {0, 0}, {-2, 1}, {0.5, 3}, {3, 1}, {1, 0}, {99, 0}},
                                             {{-99, 0}, {0, 0}, {0, 3}, {1, 3}, {1, 0}, {99, 0}}};
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (const double offset : {10, -10}) {
      CAPTURE(line, offset);
      const std::vector<DrawnSegment> parallel = Parallels(lines[line]).at(offset);
      CHECK(!hasLoop(parallel));
      CHECK(lengthOf(parallel) < 205);
    }
  }
}

TEST_CASE(
    "the outline of an area passes over inlets of any depth that are too narrow, and goes round piers") {
  for (int seed = 1; seed <= 300; ++seed) {
    Random random(seed);
    // Along the top of a square, whose inside is to the right. An inlet's sides wind, and may be parallel.
    std::vector<Vec2> ring{{-400, 0}};
    for (const double middle : {-200, 0, 200}) {
      const double depth = random.uniform(20, 250) * (random.uniform(0, 1) < 0.5 ? -1 : 1);
      const int steps = 1 + seed % 5;
      const double widest = seed % 7 == 0 ? 0 : random.uniform(0.5, 7);
      std::vector<Vec2> back;
      for (int step = 0; step <= steps; ++step) {
        const double x = middle + (seed % 3 ? random.uniform(-0.05, 0.05) * depth / steps : 0);
        const double half = seed % 2 ? widest : widest * random.uniform(0.1, 1);
        ring.push_back({x - half, depth * step / steps});
        if (step < steps || seed % 4) back.push_back({x + half, depth * step / steps});
      }
      ring.insert(ring.end(), back.rbegin(), back.rend());
    }
    ring.insert(ring.end(), {{400, 0}, {400, 600}, {-400, 600}});
    std::rotate(ring.begin(), ring.begin() + seed % ring.size(), ring.end());
    ring.push_back(ring.front());
    const std::vector<DrawnSegment> outline = segmentsOf(ring);
    const Parallels parallels(ring, Join::Round, true);
    for (const double offset : {8.0, -8.0, 25.0, -25.0}) {
      CAPTURE(seed, offset);
      const std::vector<DrawnSegment> parallel = parallels.at(offset);
      REQUIRE(!hasLoop(parallel));
      for (const DrawnSegment& segment : parallel) {
        for (const Vec2 point : {segment.to, (segment.from + segment.to) / 2}) {
          const double share = distanceTo(outline, point) / std::abs(offset);
          REQUIRE((share > 0.99 && share < 1.01));
        }
      }
      // Whatever sticks out on the offset's side is still followed.
      for (const Vec2 point : ring) {
        if (point.y * offset > 0 && point.y < 300)
          REQUIRE(distanceTo(parallel, point) < 1.5 * std::abs(offset));
      }
    }
  }
}

TEST_CASE(
    "the outline of an area follows a narrow inlet as far as there is room, and a sliver stays in sight") {
  const std::vector<Vec2> ring{{-400, 0}, {-20, 0},   {0, 400},    {20, 0},
                               {400, 0},  {400, 600}, {-400, 600}, {-400, 0}};
  // The sides are 1 in 20, so they are 10 from the middle at this depth.
  CHECK(distanceTo(Parallels(ring, Join::Round, true).at(-10), {0, 400 - 10 * std::sqrt(401.0)}) < 0.01);
  CHECK(distanceTo(Parallels(ring, Join::Round, true).at(-10), {0, 300}) > 99);
  CHECK(lengthOf(Parallels({{0, 0}, {300, 0}, {300, 4}, {0, 4}, {0, 0}}, Join::Round, true).at(10)) > 150);
}

TEST_CASE("an offset ring stays closed and clean wherever it starts") {
  std::vector<Vec2> ring{{0, 0}, {98, 0}, {100, 2}, {100, 100}, {2, 100}, {0, 98}};
  for (std::size_t start = 0; start < ring.size(); ++start) {
    CAPTURE(start);
    std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    std::vector<Vec2> closed = ring;
    closed.push_back(ring.front());
    const std::vector<DrawnSegment> inner = Parallels(closed).at(20);
    CHECK(inner.size() == 4);
    CHECK(inner.front().from == inner.back().to);
    CHECK(std::abs(lengthOf(inner) - 240) < 1e-2);
  }
}
