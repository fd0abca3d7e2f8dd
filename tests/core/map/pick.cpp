#include <catch2/catch_test_macros.hpp>

#include "map/pixels.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

map::Query queryAt(Vec2 pixels, double width, double reach) {
  return {.pointer = placeOf(pixels),
          .least = placeOf(pixels - Vec2{reach, reach}),
          .most = placeOf(pixels + Vec2{reach, reach}),
          .scale = 1 / pixel,
          .width = width,
          .slack = 2};
}

}  // namespace

TEST_CASE("picking agrees with a loop over every segment that is drawn") {
  for (const double offset : {0.0, 6.0}) {
    Random random(4);
    MapInput input;
    for (int feature = 0; feature < 6; ++feature) input.add(lngLatsOf(wander(random, 100, 6, 100)));
    const map::Options options{.right = offset > 0};
    const double error = offset > 0 ? 0.3 * pixel : 0;
    const map::Level level = map::Packer::create(input.features(), options).value().pack(error).value();
    map::Picker picker = map::Picker::create(input.features(), options).value();
    int found = 0;
    for (int round = 0; round < 200; ++round) {
      const Vec2 pointer = random.vec2(70);
      map::Query query = queryAt(pointer, 8, 6 + 6 * offset);
      query.spread = {offset * pixel, 0};
      query.error = error;
      const Array<map::Hit> hits = picker.pick(query).value();
      const map::Hit* hit = hits.begin();
      for (std::uint32_t feature = 0; feature < 6; ++feature) {
        CAPTURE(offset, round, feature);
        const double off = distanceTo(inPixels(drawnSegments(level, offset * pixel, feature)), pointer);
        if (off > 6) continue;
        REQUIRE((hit != hits.end() && hit->feature == feature));
        REQUIRE(std::abs(hit->off - off) < 1e-3);
        ++hit;
        ++found;
      }
      REQUIRE(hit == hits.end());
    }
    CHECK(found > 50);
  }
}

TEST_CASE("a hit gives metres along the ground, in any copy of the world, and only within the window") {
  constexpr double metersPerDegree = 6'371'008.8 * degree;
  const MapInput input = MapInput().add({{0, 0}, {10, 0}, {10, 60}});
  const double times[] = {1.7e12, 1.7e12 + 10, 1.7e12 + 20};
  map::Features features = input.features();
  features.times = times;
  map::Picker picker = map::Picker::create(features, {}).value();
  const auto hitsAt = [&](Vec2 lngLat, double from, double to) {
    map::Query query = queryAt((worldOf(lngLat) - corner) / pixel, 4, 10);
    query.repeats = true;
    query.from = times[0] + from;
    query.to = times[0] + to;
    return picker.pick(query).value();
  };
  REQUIRE(hitsAt({370, 45}, 0, 20).size() == 1);
  CHECK(std::abs(hitsAt({370, 45}, 0, 20)[0].distance - 55 * metersPerDegree) < 0.01);
  CHECK(hitsAt({4, 0}, 3, 5).size() == 1);
  CHECK(hitsAt({2.9, 0}, 3, 5).empty());
  CHECK(hitsAt({5.1, 0}, 3, 5).empty());
}
