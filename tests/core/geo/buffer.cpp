#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numbers>
#include <vector>

#include "raystroke/geo_buffer.hpp"
#include "support/random.hpp"

using namespace raystroke;

namespace {

constexpr double earth = 6'371'008.8;
constexpr double degree = std::numbers::pi / 180;

Vec3 unit(Vec2 place) {
  const double across = std::cos(place.y * degree);
  return {across * std::cos(place.x * degree), across * std::sin(place.x * degree),
          std::sin(place.y * degree)};
}

double metresBetween(Vec3 a, Vec3 b) { return earth * std::atan2(length(cross(a, b)), dot(a, b)); }

Vec2 travel(Vec2 from, double bearing, double metres) {
  const Vec3 east{-std::sin(from.x * degree), std::cos(from.x * degree), 0};
  const Vec3 heading = east * std::sin(bearing) + cross(unit(from), east) * std::cos(bearing);
  const Vec3 to = unit(from) * std::cos(metres / earth) + heading * std::sin(metres / earth);
  return Vec2{std::atan2(to.y, to.x), std::atan2(to.z, std::hypot(to.x, to.y))} / degree;
}

/// The distance from the great circle, for a place that is abreast of the arc from a to b; else infinity.
double metresBeside(Vec3 place, Vec3 a, Vec3 b) {
  const Vec3 pole = cross(a, b - a);
  const bool abreast = dot(cross(a, place - a), pole) > 0 && dot(cross(place - b, b), pole) > 0;
  return abreast ? earth * std::asin(std::min(1.0, std::abs(dot(place - a, pole)) / length(pole))) : INFINITY;
}

double metresTo(const std::vector<Vec2>& line, Vec2 place) {
  double nearest = metresBetween(unit(place), unit(line[0]));
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Vec3 end = unit(line[index]);
    nearest = std::min(
        {nearest, metresBetween(unit(place), end), metresBeside(unit(place), unit(line[index - 1]), end)});
  }
  return nearest;
}

int windingAt(const Polygons& polygons, Vec2 place) {
  const Lines rings = polygons.view().rings;
  int winding = 0;
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    for (std::size_t index = rings.begin(ring) + 1; index < rings.end(ring); ++index) {
      const Vec2 from = rings.point(index - 1);
      const Vec2 to = rings.point(index);
      const int way = int(to.y > place.y) - int(from.y > place.y);
      if (way * cross(to - from, place - from) > 0) winding += way;
    }
  }
  return winding;
}

Polygons bufferOf(const std::vector<Vec2>& path, geo::PathKind kind, double radius,
                  const BufferOptions& options) {
  std::vector<double> coords;
  for (const Vec2 place : path) coords.insert(coords.end(), {place.x, place.y});
  const std::uint32_t points[] = {0, std::uint32_t(path.size())};
  const std::uint32_t paths[] = {0, 1};
  auto result =
      geo::buffer({{coords, points}, {&kind, 1}, paths}, radius, options, 8, {.edges = geo::Edges::Geodesic});
  REQUIRE(result);
  return std::move(*result);
}

/// Often near a pole or the antimeridian.
Vec2 awkwardPlace(test::Random& random) {
  const double longitudes[] = {random.uniform(-180, 180), 180, 179.999, random.uniform(-180, 180)};
  const double latitudes[] = {random.uniform(-80, 80), random.uniform(-80, 80), random.uniform(88, 90), -90,
                              0};
  return {longitudes[random.integer(0, 3)], latitudes[random.integer(0, 4)]};
}

double logUniform(test::Random& random, double low, double high) {
  return low * std::pow(high / low, random.uniform());
}

}  // namespace

TEST_CASE("a round buffer's edge is the radius away from its line, at any size and place") {
  for (int seed = 0; seed < 150; ++seed) {
    test::Random random(seed);
    const double radius = logUniform(random, 1, 1.9e7);
    const double step = std::min(6e6, radius * logUniform(random, 0.1, 300));
    const double tolerance = radius * logUniform(random, 1e-3, 2e-2);
    std::vector<Vec2> line{awkwardPlace(random)};
    for (int more = random.integer(0, 5); more > 0; --more)
      line.push_back(travel(line.back(), random.uniform(0, 7), step * random.uniform()));
    CAPTURE(seed, radius, step, tolerance);
    const Polygons covered = bufferOf(line, geo::PathKind::Line, radius, {{.tolerance = tolerance}});

    const Lines rings = covered.view().rings;
    double worst = 0;
    for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
      for (std::size_t index = rings.begin(ring) + 1; index < rings.end(ring); ++index) {
        const Vec2 middle = (rings.point(index - 1) + rings.point(index)) / 2;
        if (std::abs(middle.x) == 180 || std::abs(middle.y) == 90) continue;
        worst = std::max({worst, std::abs(metresTo(line, middle) - radius),
                          std::abs(metresTo(line, rings.point(index)) - radius)});
      }
    }
    CHECK(worst <= tolerance);
    for (int probe = 0; probe < 40; ++probe) {
      const Vec2 place =
          travel(line[probe % line.size()], random.uniform(0, 7), random.uniform(0, 2 * radius));
      const double distance = metresTo(line, place);
      if (std::abs(distance - radius) > tolerance)
        REQUIRE(windingAt(covered, place) == int(distance < radius));
    }
  }
}

TEST_CASE("a polygon grows and shrinks by the radius, whichever way it winds") {
  for (int seed = 0; seed < 80; ++seed) {
    test::Random random(seed);
    const Vec2 centre = awkwardPlace(random);
    const double size = logUniform(random, 100, 5e6);
    const double radius = size * random.uniform(0.02, 0.4) * (seed % 2 == 0 ? 1 : -1);
    const double tolerance = std::abs(radius) / 100;
    // Clockwise and convex, so the inside is what lies right of every edge.
    std::vector<Vec2> ring(6);
    for (int corner = 0; corner < 5; ++corner)
      ring[corner] = travel(centre, (corner + random.uniform(0, 0.8)) * 72 * degree, size);
    ring[5] = ring[0];
    std::vector<Vec2> given = ring;
    if (seed % 4 < 2) std::reverse(given.begin(), given.end());
    CAPTURE(seed, size, radius);
    const Polygons covered = bufferOf(given, geo::PathKind::Shell, radius, {{.tolerance = tolerance}});
    for (int probe = 0; probe < 100; ++probe) {
      const Vec2 place = travel(centre, random.uniform(0, 7), random.uniform(0, 1.5 * size));
      bool inside = true;
      for (int edge = 0; edge < 5; ++edge)
        inside &= dot(cross(unit(ring[edge]), unit(ring[edge + 1]) - unit(ring[edge])),
                      unit(place) - unit(ring[edge])) < 0;
      const double beyond = metresTo(ring, place) * (inside ? -1 : 1) - radius;
      if (std::abs(beyond) > tolerance) REQUIRE(windingAt(covered, place) == int(beyond < 0));
    }
  }
}

TEST_CASE("a long line keeps its caps and its side, in one polygon without cracks") {
  const Vec2 start{-40, -30};
  const Vec2 end = travel(start, 1, 9e6);
  const double radius = 2e5;
  const auto covers = [&](const BufferOptions& options, double bearing, double reach) {
    const Polygons covered = bufferOf({start, end}, geo::PathKind::Line, radius, options);
    const Polygons backwards = bufferOf({end, start}, geo::PathKind::Line, radius, options);
    CHECK(covered.ringOffsets.size() == 2);
    const Vec2 place = travel(start, 1 + bearing * degree, reach * radius);
    if (options.side == BufferSide::Both) CHECK(windingAt(backwards, place) == windingAt(covered, place));
    return windingAt(covered, place) == 1;
  };
  const BufferOptions butt{{Join::Miter, Cap::Butt}}, square{{Join::Bevel, Cap::Square}},
      round{{Join::Miter, Cap::Round}};
  CHECK(covers(butt, 89, 0.99));
  CHECK(!covers(butt, 91, 0.99));
  CHECK(covers(square, 135, 1.40));
  CHECK(!covers(square, 135, 1.43));
  CHECK(covers(round, 135, 0.99));
  CHECK(!covers(round, 135, 1.01));
  CHECK(covers({.side = BufferSide::Left}, -45, 1));
  CHECK(!covers({.side = BufferSide::Left}, 45, 1));
  CHECK(covers({.side = BufferSide::Right}, 45, 1));
}

TEST_CASE("a long ring is mitred at every corner, its first too") {
  const std::vector<Vec2> octant{{0, 0}, {90, 0}, {0, 90}, {0, 0}};
  const Polygons covered = bufferOf(octant, geo::PathKind::Line, 1e5, {{Join::Miter, Cap::Butt}});
  for (const Vec2 outward : {Vec2{0, 225}, Vec2{90, 135}}) {
    CHECK(windingAt(covered, travel({outward.x, 0}, outward.y * degree, 1.40e5)) == 1);
    CHECK(windingAt(covered, travel({outward.x, 0}, outward.y * degree, 1.43e5)) == 0);
  }
  CHECK(windingAt(covered, {45, 30}) == 0);
}
