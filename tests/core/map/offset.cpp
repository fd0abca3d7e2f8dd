#include <catch2/catch_test_macros.hpp>

#include "map/pixels.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// Both sides are packed once, and read at any offset.
class Parallels {
 public:
  explicit Parallels(const std::vector<Vec2>& points, Join join = Join::Round)
      : level_(map::Packer::create(MapInput().add(lngLatsOf(points)).features(),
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
