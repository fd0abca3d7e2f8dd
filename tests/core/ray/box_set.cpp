#include "raystroke/box_set.hpp"

#include <catch2/catch_test_macros.hpp>

#include "brute_force.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// On a lattice, so that faces, edges and rays often coincide.
Vec3 latticePoint(Random& random, int reach) {
  return Vec3{1.0 * random.integer(-reach, reach), 1.0 * random.integer(-reach, reach),
              1.0 * random.integer(-reach, reach)} /
         16;
}

bool holds(const Box& box, Vec3 point) {
  return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
         point.z >= box.min.z && point.z <= box.max.z;
}

Box latticeBox(Random& random, int reach) {
  const Vec3 min = latticePoint(random, reach);
  return {min, min + latticePoint(random, 1) + Vec3{1, 1, 1} / 16};
}

}  // namespace

TEST_CASE("intersectBox agrees with stepping along the ray") {
  Random random(9);
  int hits = 0;
  for (int round = 0; round < 20000; ++round) {
    const Box box = latticeBox(random, 1);
    const Ray ray{latticePoint(random, 3), latticePoint(random, 2)};
    if (ray.direction == Vec3{}) continue;
    // Planes are met only at multiples of one half.
    double first = -1, last = -1;
    for (int step = 0; step <= 16; ++step) {
      if (!holds(box, ray.origin + ray.direction * (step / 2.0))) continue;
      last = step / 2.0;
      if (first < 0) first = last;
    }
    const auto hit = *intersectBox(ray, box);
    REQUIRE(hit.has_value() == (first >= 0));
    if (!hit) continue;
    ++hits;
    REQUIRE((hit->tEnter == first && hit->tExit == last));
    REQUIRE(hit->inside == (first == 0 && holds(box, ray.origin - ray.direction / 2)));
    const Vec3 onFace = ray.origin + ray.direction * (hit->inside ? last : first);
    REQUIRE_FALSE(holds(box, onFace + hit->normal / 1024));
    REQUIRE(dot(hit->normal, ray.direction) * (hit->inside ? 1 : -1) > 0);
  }
  CHECK(hits > 500);
}

TEST_CASE("a BoxSet matches brute force bit for bit, before and after a refit") {
  Random random(10);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset);
    std::optional<BoxSet> set;
    for (int pass = 0; pass < 2; ++pass) {
      std::vector<Box> boxes(300);
      std::vector<double> numbers;
      for (Box& box : boxes) {
        const Box unit = latticeBox(random, 16);
        box = {place(unit.min), place(unit.max)};
        numbers.insert(numbers.end(), {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z});
      }
      if (set) REQUIRE_FALSE(set->refit(numbers));
      if (!set) set = *BoxSet::create(numbers);

      std::vector<Ray> rays(200);
      for (std::size_t each = 0; each < rays.size(); ++each) {
        const Vec3 origin = place(each % 5 == 0 ? random.vec3(1e6) : latticePoint(random, 20));
        const Vec3 direction =
            each % 2 == 0 ? boxes[each].max - origin : latticePoint(random, 1) * place.scale;
        rays[each] = {origin, direction == Vec3{} ? Vec3{0, 0, 1} : direction, pass * -0.5,
                      pass == 0 ? HUGE_VAL : 1};
      }
      const Batch batch(*set, rays, {rays[0].near, rays[0].far});
      for (std::size_t each = 0; each < rays.size(); ++each) {
        double t = HUGE_VAL;
        int index = -1;
        for (std::size_t box = 0; box < boxes.size(); ++box) {
          const auto hit = *intersectBox(rays[each], boxes[box]);
          if (hit && hit->tEnter < t) t = hit->tEnter, index = box;
        }
        const auto hit = *set->raycast(rays[each]);
        REQUIRE((hit ? int(hit->index) : -1) == index);
        REQUIRE((batch.t[each] == t && batch.index[each] == index && batch.occluded[each] == (index >= 0)));
      }
    }
  }
}
