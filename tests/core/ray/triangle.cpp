#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "ray/exact_volume.hpp"
#include "raystroke/ray.hpp"
#include "support/random.hpp"

using namespace raystroke;

namespace {

using Whole = __int128;

/// Exact for whole numbers below 2^40.
Whole volume(Vec3 a, Vec3 b, Vec3 c) {
  Whole sum = 0;
  for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
    sum += Whole(a[i]) * (Whole(b[j]) * Whole(c[k]) - Whole(b[k]) * Whole(c[j]));
  }
  return sum;
}

Vec3 wholePoint(test::Random& random, double reach) {
  const Vec3 point = random.vec3(reach);
  return {std::round(point.x), std::round(point.y), std::round(point.z)};
}

}  // namespace

TEST_CASE("exactVolume agrees with integers where doubles cancel") {
  test::Random random(1);
  for (int round = 0; round < 20000; ++round) {
    const Vec3 a = wholePoint(random, 0x1p36), b = wholePoint(random, 0x1p36);
    const Vec3 c = a * 3 - b * 2 + wholePoint(random, round % 2);
    const auto expected = double(volume(a, b, c));
    REQUIRE(std::abs(ray::exactVolume({a, {}}, {b, {}}, {c, {}}) - expected) <= 0x1p-52 * std::abs(expected));
  }
}

TEST_CASE("exactVolume keeps what a difference would round away") {
  test::Random random(2);
  for (int round = 0; round < 5000; ++round) {
    // The volume of a - e, b - e, (a + b) - e is -(e · (b × (a + b)) + a · (e × (a + b)) + a · (b × e)).
    const Vec3 a = wholePoint(random, 0x1p30), b = wholePoint(random, 0x1p30), e = wholePoint(random, 0x1p30);
    const double expected = double(volume(a, b, e)) * 0x1p-100;
    const Vec3 tiny = e * 0x1p-100;
    REQUIRE(std::abs(ray::exactVolume({a, tiny}, {b, tiny}, {a + b, tiny}) - expected) <=
            0x1p-52 * std::abs(expected));
  }
}

TEST_CASE("intersectTriangle agrees with integers on edges, corners, planes and lines") {
  test::Random random(3);
  int hits = 0, onEdges = 0;
  for (int round = 0; round < 100000; ++round) {
    // A small lattice is full of coincidences. Shearing it by large numbers keeps them, and defeats doubles.
    const double reach = round % 3 == 0 ? 4 : round % 3 == 1 ? 0x1p20 : 0x1p34;
    const Vec3 x = wholePoint(random, reach), y = wholePoint(random, reach), z = wholePoint(random, reach);
    const auto point = [&] {
      const Vec3 at = wholePoint(random, 2);
      return x * at.x + y * at.y + z * at.z;
    };
    const Vec3 a = point(), b = point(), c = point(), origin = point();
    const Vec3 direction = point() + wholePoint(random, round % 2);
    if (direction == Vec3{}) continue;

    const Whole u = volume(a - origin, c - origin, direction), v = volume(b - origin, a - origin, direction),
                w = volume(c - origin, b - origin, direction);
    const Whole sum = u + v + w, t = volume(c - a, origin - a, b - a), sign = sum > 0 ? 1 : -1;
    const bool expected = sum != 0 && u * sign >= 0 && v * sign >= 0 && w * sign >= 0 && t * sign >= 0;

    const auto hit = *intersectTriangle({origin, direction}, {a, b, c});
    CAPTURE(round);
    REQUIRE(hit.has_value() == expected);
    if (!hit) continue;
    ++hits;
    onEdges += u == 0 || v == 0 || w == 0;
    REQUIRE(hit->frontFace == (sum > 0));
    REQUIRE(std::abs(hit->t - double(t) / double(sum)) <= 1e-8 * (1 + hit->t));
    REQUIRE(std::abs(hit->u - double(u) / double(sum)) <= 1e-8);
    REQUIRE(std::abs(hit->v - double(v) / double(sum)) <= 1e-8);
    REQUIRE(std::abs(length(hit->normal) - 1) < 1e-15);
  }
  CHECK(hits > 2000);
  CHECK(onEdges > 1000);
}

TEST_CASE("the weights of a hit on an edge, seen from afar, sum to no more than 1") {
  test::Random random(5);
  for (int round = 0; round < 2000; ++round) {
    const Triangle triangle{wholePoint(random, 9), wholePoint(random, 9), wholePoint(random, 9)};
    const Vec3 origin = random.vec3(1e7);
    const Ray ray{origin, (triangle.b + triangle.c) / 2 - origin};
    if (const auto hit = *intersectTriangle(ray, triangle)) REQUIRE(hit->u + hit->v <= 1 + 1e-15);
  }
}
