#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <set>

#include "brute_force.hpp"
#include "support/random.hpp"
#include "terrain/cell_walk.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// A seeded terrain and points near it. On a lattice every number is a small multiple of a half, so that
/// lines run exactly along edges and through samples, and brute force is exact there too.
struct Setting {
  explicit Setting(int seed) : random(seed), lattice(seed % 2 == 0), terrain(make(seed)) {}

  Terrain make(int seed) {
    const int most = seed % 5 == 0 ? 40 : 9;
    Grid made{.columns = random.integer(2, most), .rows = random.integer(2, most)};
    const auto step = [&] {
      return (lattice ? 1 << random.integer(0, 2) : random.uniform(0.5, 31)) * sign();
    };
    made.spacing = {step(), step()};
    made.origin = seed % 3 == 0 ? Vec2{512'340, 4'903'210} : Vec2{-3, 2};
    const double voids = seed % 4 < 2 ? 0 : 0.12;
    for (int index = 0; index < made.columns * made.rows; ++index) {
      const double height = lattice ? random.integer(0, 3) : random.uniform(-4, 4);
      made.heights.push_back(random.uniform() < voids ? NAN : float(height));
    }
    return *Terrain::create(std::move(made));
  }

  double sign() { return random.integer(0, 1) * 2 - 1; }
  double number(int low, int high) {
    return lattice ? random.integer(2 * low, 2 * high) / 2.0 : random.uniform(low, high);
  }
  const Grid& grid() const { return terrain.grid(); }

  Vec3 point() {
    return {grid().origin.x + number(-1, grid().columns) * grid().spacing.x,
            grid().origin.y + number(-1, grid().rows) * grid().spacing.y, number(-1, 8)};
  }

  Random random;
  bool lattice;
  Terrain terrain;
};

bool close(double a, double b) { return a == b || std::abs(a - b) <= 1e-6; }

}  // namespace

TEST_CASE("rays agree with a loop over every triangle") {
  const int seed = GENERATE(range(0, 60));
  Setting setting(seed);
  for (int trial = 0; trial < 60; ++trial) {
    const Vec3 origin = setting.point();
    Ray ray{origin, trial % 6 == 0 ? Vec3{0, 0, -1} : setting.point() - origin};
    if (ray.direction == Vec3{}) continue;
    if (trial % 4 == 1) ray.near = 0.25, ray.far = 0.75;
    const auto side = Side(trial % 5 % 3);
    CAPTURE(seed, trial);

    const auto hit = *setting.terrain.raycast(ray, side);
    REQUIRE(close(hit ? hit->t : never, nearestCrossing(setting.grid(), ray, side)));
    if (!hit) continue;
    const auto [a, b, c] = setting.terrain.triangle(hit->triangle);
    const Vec3 normal = cross(b - a, c - a);
    CHECK(length(a * (1 - hit->u - hit->v) + b * hit->u + c * hit->v - hit->point) < 1e-6);
    CHECK(length(ray.origin + ray.direction * hit->t - hit->point) < 1e-6);
    CHECK(length(normal / length(normal) - hit->normal) < 1e-6);
    CHECK(hit->frontFace == (dot(normal, ray.direction) < 0));
  }
}

TEST_CASE("no ray slips past a sample, even from far away and on the rim") {
  const int seed = GENERATE(range(0, 40));
  Setting setting(seed);
  forEachTriangle(setting.grid(), [&](std::uint32_t, const Triangle& triangle) {
    const Vec3 target = setting.random.integer(0, 1) ? triangle.b : (triangle.a + triangle.b) / 2;
    const Vec3 direction = setting.random.vec3(setting.random.integer(0, 1) ? 50 : 1e8);
    const auto hit = *setting.terrain.raycast({target - direction, direction});
    CAPTURE(seed);
    REQUIRE((hit && hit->t <= 1 + 1e-6));
  });
}

TEST_CASE("heights agree with vertical rays, one by one and in a batch") {
  const int seed = GENERATE(range(0, 40));
  Setting setting(seed);
  for (int trial = 0; trial < 60; ++trial) {
    const Vec2 point = plan(setting.point());
    const double height = setting.terrain.heightAt(point);
    double batched = 0;
    CAPTURE(seed, trial);
    REQUIRE_FALSE(setting.terrain.heightsAt(std::array{point.x, point.y}, {&batched, 1}));
    CHECK(close(std::isnan(height) ? -never : height, heightUnder(setting.grid(), point)));
    CHECK((batched == height || (std::isnan(batched) && std::isnan(height))));
  }
}

TEST_CASE("long batches of heights and rays give the very answers of single calls") {
  const int seed = GENERATE(range(0, 20));
  Setting setting(seed);
  const std::size_t count = 290 + seed;
  std::vector<double> points, rays;
  for (std::size_t each = 0; each < count; ++each) {
    const Vec3 from = setting.point();
    const Vec3 way = setting.point() - from + Vec3{0, 0, -9};
    points.insert(points.end(), {from.x, from.y});
    rays.insert(rays.end(), {from.x, from.y, from.z, way.x, way.y, way == Vec3{} ? 1 : way.z});
  }
  std::vector<double> heights(count), t(count);
  std::vector<std::int32_t> index(count);
  std::vector<std::uint8_t> occluded(count);
  REQUIRE_FALSE(setting.terrain.heightsAt(points, heights));
  REQUIRE_FALSE(setting.terrain.raycastMany(rays, t, index));
  REQUIRE_FALSE(setting.terrain.occludedMany(rays, occluded));
  for (std::size_t each = 0; each < count; ++each) {
    CAPTURE(seed, each);
    const double* const ray = &rays[6 * each];
    const double height = setting.terrain.heightAt({ray[0], ray[1]});
    CHECK((heights[each] == height || (std::isnan(heights[each]) && std::isnan(height))));
    const auto hit = *setting.terrain.raycast({{ray[0], ray[1], ray[2]}, {ray[3], ray[4], ray[5]}});
    CHECK((t[each] == (hit ? hit->t : never) && index[each] == (hit ? int(hit->triangle) : -1) &&
           occluded[each] == hit.has_value()));
  }
}

TEST_CASE("sight lines agree with the deepest dip over every edge") {
  const int seed = GENERATE(range(0, 60));
  Setting setting(seed);
  for (int trial = 0; trial < 40; ++trial) {
    const Vec3 from = setting.point();
    const Vec3 to = setting.point();
    const Sight sight = *setting.terrain.lineOfSight(from, to);
    CAPTURE(seed, trial);
    REQUIRE((sight.status == Sight::Status::Blocked) == (deepestDip(setting.grid(), from, to) > 1e-9));

    if (sight.status == Sight::Status::Blocked) {
      CHECK(setting.terrain.heightAt(plan(sight.blockedAt)) >= sight.blockedAt.z - 1e-6);
      if (sight.fraction < 1e-6) continue;
      CHECK(deepestDip(setting.grid(), from, from + (to - from) * (sight.fraction - 1e-6)) < 1e-6);
    } else {
      const double ends[] = {from.x, from.y, to.x, to.y};
      const Polylines draped = *setting.terrain.drape({ends});
      const bool whole = draped.offsets.size() == 2 && plan(vertexOf(draped, 0)) == plan(from) &&
                         plan(vertexOf(draped, draped.offsets[1] - 1)) == plan(to);
      CHECK((sight.status == Sight::Status::Visible) == whole);
    }
  }
}

TEST_CASE("a draped line lies on the ground, and covers all the ground under its input") {
  const int seed = GENERATE(range(0, 60));
  Setting setting(seed);
  for (int trial = 0; trial < 30; ++trial) {
    const Vec2 a = plan(setting.point());
    const Vec2 b = plan(setting.point());
    if (a == b) continue;
    const double ends[] = {a.x, a.y, b.x, b.y};
    const Polylines draped = *setting.terrain.drape({ends});
    CAPTURE(seed, trial);
    REQUIRE(largestDrapeGap(setting.terrain, draped) < 1e-6);

    const auto along = [&](std::size_t index) {
      return dot(plan(vertexOf(draped, index)) - a, b - a) / dot(b - a, b - a);
    };
    for (std::size_t index = 1; index < draped.offsets.back(); ++index)
      REQUIRE(along(index) > along(index - 1) + 1e-9);
    for (int step = 0; step < 50; ++step) {
      const double part = setting.random.uniform();
      bool covered = false;
      for (std::size_t line = 0; line + 1 < draped.offsets.size(); ++line) {
        covered |= along(draped.offsets[line]) <= part && part <= along(draped.offsets[line + 1] - 1);
      }
      REQUIRE(covered == !std::isnan(setting.terrain.heightAt(a + (b - a) * part)));
    }
  }
}

TEST_CASE("a viewshed agrees with the sight line to every sample") {
  const int seed = GENERATE(range(0, 120));
  Setting setting(seed);
  for (int trial = 0; trial < 12; ++trial) {
    Vec3 eye = setting.point();
    if (const double ground = setting.terrain.heightAt(plan(eye)); trial % 3 == 0 && !std::isnan(ground))
      eye.z = ground;
    const ViewshedOptions options{.targetHeight = trial % 2 * 1.5, .radius = trial % 4 == 2 ? 10 : never};
    CAPTURE(seed, trial);
    REQUIRE(viewshedDisagreements(setting.terrain, eye, options) == 0);
  }
}

TEST_CASE("the walk of a moving box visits every triangle that its bounds touch") {
  const int seed = GENERATE(range(0, 40));
  Setting setting(seed);
  for (int trial = 0; trial < 10; ++trial) {
    const Vec3 corner = setting.point();
    const Vec3 size{setting.number(0, 4), setting.number(0, 4), setting.number(0, 2)};
    const Vec3 move = trial == 0 ? Vec3{} : setting.point() - corner;
    std::set<std::uint32_t> visited;
    for (terrain::CellWalk walk = terrain::CellWalk::ofSweep(setting.terrain, {corner, corner + size}, move);
         walk.next();) {
      REQUIRE(visited.insert(walk.firstTriangle()).second);
    }
    forEachTriangle(setting.grid(), [&](std::uint32_t index, const Triangle& each) {
      Box grown;
      for (int axis = 0; axis < 3; ++axis) {
        grown.min[axis] = std::min({each.a[axis], each.b[axis], each.c[axis]}) - size[axis];
        grown.max[axis] = std::max({each.a[axis], each.b[axis], each.c[axis]});
      }
      const Ray path = move == Vec3{} ? Ray{corner, {1, 0, 0}, 0, 0} : Ray{corner, move, 0, 1};
      CAPTURE(seed, trial, index);
      if (*intersectBox(path, grown)) REQUIRE(visited.contains(index & ~1U));
    });
  }
}

TEST_CASE("a triangle is on the rim when one of its edges has no second triangle") {
  const int seed = GENERATE(1, 2, 3, 6, 7);
  const Setting setting(seed);
  forEachTriangle(setting.grid(), [&](std::uint32_t index, const Triangle& each) {
    int neighbours = 0;
    forEachTriangle(setting.grid(), [&](std::uint32_t, const Triangle& other) {
      const auto has = [&](Vec3 corner) {
        return int(corner == other.a || corner == other.b || corner == other.c);
      };
      neighbours += has(each.a) + has(each.b) + has(each.c) == 2;
    });
    CHECK(setting.terrain.onRim(index) == (neighbours < 3));
  });
}

TEST_CASE("a buried sight line that rises along the rim of a hole is blocked under the ground") {
  Grid grid{.columns = 3, .rows = 3, .origin = {3, 3}};
  grid.heights = {4, -8, -8, 6, 3, NAN, -8, -8, -8};
  const double near = 4.0000000000000977;
  const Sight sight =
      *Terrain::create(std::move(grid))->lineOfSight({near, 4.0000000000000968, -8}, {near, near, near});
  REQUIRE(sight.status == Sight::Status::Blocked);
  CHECK(sight.blockedAt.z <= 3);
}
