// Inputs past the sizes at which the engine starts to work in strips.

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "planar/cache.hpp"
#include "planar/point_sorter.hpp"
#include "planar/predicates.hpp"
#include "raystroke/overlay.hpp"
#include "support/planar_properties.hpp"

using namespace raystroke;
using namespace raystroke::test;

TEST_CASE("points are sorted as the standard library sorts them, however they crowd") {
  const int kind = GENERATE(range(0, 5));
  CAPTURE(kind);
  Random random(kind);
  Path points;
  for (std::uint32_t index = 0; index < 3 * planar::mostWithoutStrips; ++index) {
    const Vec2 any = math::rounded(random.vec2(1e4));
    const bool isStray = index % 8 == 0;
    // Spread out; mostly in one row; mostly one point; at every scale; all one point.
    const Vec2 kinds[] = {any,
                          {any.x, isStray ? any.y : 5},
                          isStray ? any : Vec2{3, 5},
                          any * std::ldexp(1, random.integer(0, 30)),
                          {3, 5}};
    points.push_back(kinds[kind]);
  }
  Path expected = points;
  std::ranges::sort(expected, planar::precedes);
  expected.erase(std::ranges::unique(expected).begin(), expected.end());

  for (const bool nearlySorted : {false, true}) {
    planar::Vertices vertices;
    planar::PointSorter().sort(points, nearlySorted, vertices);
    REQUIRE(std::ranges::equal(vertices.points, expected));
    const auto vertexAt = [&](std::uint32_t vertex) { return vertices.points[vertex]; };
    CHECK(std::ranges::equal(vertices.ofPoint, points, {}, vertexAt));
  }
}

TEST_CASE("the union of many separate squares gives each of them back to the bit") {
  constexpr std::uint32_t side = 100;
  Polygons squares;
  Path given;
  for (std::uint32_t index = 0; index < side * side; ++index) {
    const std::uint32_t row = index / side;
    const Vec2 middle{(index % side) / 3.0, row / 7.0 + index * 1e-7};
    for (const Vec2 corner : {Vec2{0.05, 0}, {0, 0.05}, {-0.05, 0}, {0, -0.05}}) {
      given.push_back(middle + corner);
      squares.coords.push_back(given.back().x);
      squares.coords.push_back(given.back().y);
    }
    squares.ringOffsets.push_back(std::uint32_t(given.size()));
    squares.polygonOffsets.push_back(index + 1);
  }
  const Result<Polygons> united = overlay(squares.view(), {}, Operation::Union);
  REQUIRE(united);
  const Lines rings = united->view().rings;
  REQUIRE(rings.lineCount() == side * side);
  Path found;
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    for (std::size_t index = rings.begin(ring); index + 1 < rings.end(ring); ++index)
      found.push_back(rings.point(index));
  }
  std::ranges::sort(given, planar::precedes);
  std::ranges::sort(found, planar::precedes);
  CHECK(found == given);
}

TEST_CASE("a long zigzag's buffer is its length times its width") {
  // Too long for one sweep without a sample. Each miter adds outside a corner what the inside loses.
  constexpr int segments = 140'000;
  std::vector<double> coords;
  for (int index = 0; index <= segments; ++index)
    coords.insert(coords.end(), {3.0 * (index % 2), 4.0 * index});
  const Result<Polygons> result = buffer(Lines{coords}, 0.5, {{.join = Join::Miter, .cap = Cap::Butt}});
  REQUIRE(result);
  const Lines ring = result->view().rings;
  REQUIRE(ring.lineCount() == 1);
  CHECK(ring.pointCount() == 2 * (segments + 1) + 1);
  double area = 0;
  for (std::size_t index = 1; index < ring.pointCount(); ++index)
    area += cross(ring.point(index - 1), ring.point(index)) / 2;
  CHECK(std::abs(area / (5 * segments) - 1) < 1e-7);
}
