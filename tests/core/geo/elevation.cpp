#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "geo/elevation_outline.hpp"
#include "geo/sphere.hpp"
#include "support/random.hpp"

using namespace raystroke;
using namespace raystroke::geo;

namespace {

/// The winding number of a polygon's rings round a point.
int winding(const Polygons& polygons, std::size_t polygon, Vec2 point) {
  const Lines rings = polygons.view().rings;
  int count = 0;
  for (std::size_t ring = polygons.polygonOffsets[polygon]; ring < polygons.polygonOffsets[polygon + 1];
       ++ring) {
    for (std::size_t index = rings.begin(ring) + 1; index < rings.end(ring); ++index) {
      const Vec2 a = rings.point(index - 1) - point;
      const Vec2 b = rings.point(index) - point;
      if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) count += b.y > 0 ? 1 : -1;
    }
  }
  return count;
}

}  // namespace

TEST_CASE("Web Mercator matches the standard library's functions, both ways") {
  const Elevation world = *Elevation::create({Array<float>(4, 0), 2, 2}, Projection::WebMercator);
  for (int step = -850; step <= 850; ++step) {
    const double latitude = step / 10.0;
    const double northing = std::asinh(std::tan(latitude * radiansPerDegree)) / radiansPerDegree;
    CHECK(std::abs(world.toPlane({0, latitude}).y - northing) < 1e-12);
    CHECK(std::abs(world.lngLatOf({0, northing}).y - latitude) < 1e-12);
  }
}

TEST_CASE("an outline puts each chosen sample in one polygon, and each hole in its own shell") {
  const int seed = GENERATE(range(0, 40));
  test::Random random(seed);
  const Vec2 spacing{seed & 1 ? -0.25 : 0.25, seed & 2 ? -0.25 : 0.25};
  const Vec2 origin{seed & 4 ? 180.1 - 9 * spacing.x : 3, 20};
  const Elevation elevation = *Elevation::create({Array<float>(400, 0), 20, 20, origin, spacing});
  SampleMask mask{{}, 1, 2, 18, 17};
  const double density = random.uniform(0.4, 0.9);
  for (int index = 0; index < 18 * 17; ++index) mask.flags.push_back(random.uniform() < density);

  const Polygons polygons = outline(elevation, mask);
  for (int row = 0; row < 17; ++row) {
    for (int column = 0; column < 18; ++column) {
      const Vec2 place = elevation.lngLatOf({1.0 + column, 2.0 + row});
      int holders = 0;
      for (std::size_t polygon = 0; polygon + 1 < polygons.polygonOffsets.size(); ++polygon) {
        const int count = winding(polygons, polygon, {wrapLongitude(place.x), place.y});
        REQUIRE((count == 0 || count == 1));
        holders += count;
      }
      REQUIRE(holders == mask.flags[row * 18 + column]);
    }
  }
}

TEST_CASE("queries anywhere on a whole-earth grid give finite answers or an error") {
  const int seed = GENERATE(range(0, 8));
  test::Random random(seed);
  Grid grid{{}, 72 + seed % 3, 37, {seed & 1 ? -180.0 : 0.0, -90}, {5, 5}};
  for (int index = 0; index < grid.columns * grid.rows; ++index)
    grid.heights.push_back(float(random.uniform(0, 9000)));
  const Elevation globe = *Elevation::create(std::move(grid));
  const auto place = [&] { return Vec3{45.0 * random.integer(-8, 8), 15.0 * random.integer(-6, 6), 1e4}; };
  for (int trial = 0; trial < 12; ++trial) {
    const Vec3 a = place();
    const Vec3 b = place();
    const double angle = angleBetween(toUnit({a.x, a.y}), toUnit({b.x, b.y}));
    const Result<Profile> profile = globe.profile({std::array{a.x, a.y, b.x, b.y}});
    CAPTURE(seed, trial);
    REQUIRE(bool(profile) == (angle < 3.14));
    if (!profile) continue;
    CHECK(profile->distances.back() == angle * earthRadius);
    CHECK(std::ranges::none_of(profile->points,
                               [](Vec3 point) { return std::isnan(point.x + point.y + point.z); }));
    CHECK(globe.lineOfSight(a, b)->status == (angle == 0 ? Sight::Status::Visible : Sight::Status::Blocked));
    if (const auto seen = globe.viewshed(a, {.radius = 6e5})) CHECK(seen->polygonOffsets.size() > 1);
  }
}
