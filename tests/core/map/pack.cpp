#include <catch2/catch_test_macros.hpp>
#include <string>

#include "map/pixels.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

map::Level packed(const map::Features& features, const map::Options& options = {}, double error = 0) {
  return map::Packer::create(features, options).value().pack(error).value();
}

Vec3 onSphere(Vec2 lngLat) {
  const Vec2 angles = lngLat * degree;
  return {std::cos(angles.y) * std::cos(angles.x), std::cos(angles.y) * std::sin(angles.x),
          std::sin(angles.y)};
}

}  // namespace

TEST_CASE("points are packed where the platform's own Mercator puts them") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Vec2 place{random.uniform(-900, 900), random.uniform(-89.9, 89.9)};
    const map::Level level = packed(MapInput().add({place}).features());
    REQUIRE(length(packedPlace(level, 0) - worldOf(place)) < 0x1p-39);
  }
}

TEST_CASE("a point is packed in the same place alone as within a line") {
  Random random(2);
  for (const double latitude : {0.0, 0.125, 45.375, -60.0, 84.125, -84.125, 89.0}) {
    std::vector<Vec2> points{{0, latitude}};
    while (points.size() < 200) {
      points.push_back(
          {double(points.size()) / 100, latitude + (points.size() % 7 ? random.uniform(-0.15, 0.15) : 0)});
    }
    const map::Level level = packed(MapInput().add(points).features());
    REQUIRE(level.starts[1] >= points.size());
    std::size_t at = 0;
    for (const Vec2 point : points) {
      const Vec2 alone = packedPlace(packed(MapInput().add({point}).features()), 0);
      REQUIRE(length(alone - worldOf(point)) < 0x1p-39);
      // Long segments are cut, so there may be points between.
      while (at < level.starts[1] && packedPlace(level, at) != alone) ++at;
      REQUIRE(at < level.starts[1]);
    }
  }
}

TEST_CASE("every level stays within its error of the data, and has fewer points than the one before") {
  for (int seed = 1; seed <= 5; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<Vec2> points = wander(random, 1100, 2, 100);
    map::Packer packer = map::Packer::create(MapInput().add(lngLatsOf(points)).features(), {}).value();
    std::size_t finer = points.size();
    const Array<double> errors = packer.worthwhileErrors();
    REQUIRE(errors.size() >= 4);
    for (const double error : errors) {
      const std::vector<DrawnSegment> segments = inPixels(drawnSegments(packer.pack(error).value()));
      REQUIRE(segments.size() < finer);
      finer = segments.size();
      for (const Vec2 point : points) REQUIRE(distanceTo(segments, point) <= error / pixel + 1e-5);
    }
  }
}

TEST_CASE("a thinned track is at each time within the error of where it was") {
  Random random(2);
  std::vector<Vec2> points{{0, 0}};
  std::vector<double> times{1.7e12};
  for (int step = 1; step < 600; ++step) {
    // Straight, so that only its speed needs points; and it stands still for a while.
    const int gear = step / 100;
    points.push_back(points.back() + Vec2{gear == 2 ? 0 : gear + random.uniform(), 0});
    times.push_back(times.back() + 1000);
  }
  const MapInput input = MapInput().add(lngLatsOf(points));
  map::Features features = input.features();
  features.times = times;
  const map::Level level = packed(features, {}, 2 * pixel);
  REQUIRE(level.starts[1] < 100);
  const auto timeAt = [&](std::size_t point) {
    return level.timeOrigin + floatOf(level.extras[point].z) + floatOf(level.extras[point].w);
  };
  std::size_t kept = 0;
  for (std::size_t point = 0; point < points.size(); ++point) {
    while (timeAt(kept + 1) < times[point]) ++kept;
    const double t = (times[point] - timeAt(kept)) / (timeAt(kept + 1) - timeAt(kept));
    const Vec2 shown = packedPlace(level, kept) * (1 - t) + packedPlace(level, kept + 1) * t;
    REQUIRE(length(shown - placeOf(points[point])) <= 2.001 * pixel);
  }
}

TEST_CASE("a geodesic stays within half a metre of its great circle") {
  Random random(3);
  std::vector<std::pair<Vec2, Vec2>> flights{{{-40, -30}, {40, 30}}, {{170, 50}, {280, 40}}};
  while (flights.size() < 12) flights.emplace_back(random.vec2(70), random.vec2(70));
  for (const auto& [from, to] : flights) {
    CAPTURE(from.x, from.y, to.x, to.y);
    const Vec3 pole = cross(onSphere(from), onSphere(to));
    double arc = 0;
    for (const DrawnSegment& segment :
         drawnSegments(packed(MapInput().add({from, to}).features(), {.geodesic = true}))) {
      REQUIRE(std::abs(dot(onSphere(lngLatOf((segment.from + segment.to) / 2)), pole)) / length(pole) <
              0.5 / 6371e3);
      arc += length(onSphere(lngLatOf(segment.to)) - onSphere(lngLatOf(segment.from)));
    }
    REQUIRE(std::abs(arc - std::acos(dot(onSphere(from), onSphere(to)))) < 1e-5);
  }
}

TEST_CASE("a ring has joins all round, and an open line has two ends") {
  const auto flagsOf = [](const map::Options& options) {
    const map::Level level =
        packed(MapInput().add({{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 0}}).features(), options);
    std::string flags;
    for (const map::Texel& point : level.places) {
      flags += point.w & map::format.opens     ? '('
               : point.w & map::format.joins   ? '-'
               : point.w & map::format.segment ? ')'
                                               : '.';
    }
    return flags;
  };
  CHECK(flagsOf({}) == "---..");
  CHECK(flagsOf({.closed = false}) == "(-).");
}

TEST_CASE("bad map input is named, unless its feature is skipped") {
  const MapInput input = MapInput().add({{0, 0}, {1, 1}}).add({{0, 0}, {NAN, 1}});
  map::Features features = input.features();
  CHECK(map::Packer::create(features, {}).error().index == 3);
  const std::uint8_t skipped[] = {0, 1};
  features.skipped = skipped;
  CHECK(packed(features).starts[2] == 2);
  CHECK(map::Packer::create(features, {}).value().pack(NAN).failed());
  const float widths[] = {1, 2};
  features.widths = widths;
  CHECK(map::Picker::create(features, {}).failed());
  CHECK(map::Packer::create({}, {}).failed());
}
