#include <catch2/catch_test_macros.hpp>

#include "brute_force.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// Aimed at a corner, an edge or a face, from near by, from very far, or along an axis.
Ray awkwardRay(Random& random, const Scene& scene, const Placement& place) {
  const Vec3 target =
      pointOn(random, scene.triangle(random.integer(0, scene.count() - 1)), random.integer(0, 3));
  const int kind = random.integer(0, 5);
  Vec3 origin = place(random.vec3(kind == 0 ? 1e6 : 1.5));
  if (kind == 1 || kind == 2) origin.x = target.x;
  if (kind == 2) origin.y = target.y;
  if (kind == 3) return {target, random.vec3(place.scale)};
  return {origin, (target - origin) * (kind == 4 ? 1e-9 : 1)};
}

void requireSameAsBruteForce(const Mesh& mesh, const Scene& scene, const std::vector<Ray>& rays,
                             const BatchOptions& options) {
  const Batch batch(mesh, rays, options);
  REQUIRE_FALSE(batch.failed);
  for (std::size_t each = 0; each < rays.size(); ++each) {
    CAPTURE(each);
    const Ray ray{rays[each].origin, rays[each].direction, options.near, options.far};
    const std::vector<MeshHit> expected = everyHit(scene, ray, options.side);
    const auto hit = *mesh.raycast(ray, options.side);
    REQUIRE(hit.has_value() == !expected.empty());
    REQUIRE(batch.occluded[each] == hit.has_value());
    REQUIRE(batch.index[each] == (hit ? int(expected[0].triangle) : -1));
    REQUIRE(batch.t[each] == (hit ? expected[0].t : HUGE_VAL));
    if (hit)
      REQUIRE((hit->triangle == expected[0].triangle && hit->t == expected[0].t &&
               hit->point == expected[0].point));

    // raycastAll may leave out only a hit that repeats the one before.
    const Array<MeshHit> all = *mesh.raycastAll(ray, options.side);
    std::size_t matched = 0;
    for (const MeshHit& wanted : expected) {
      if (matched < all.size() && all[matched].triangle == wanted.triangle) {
        ++matched;
      } else {
        REQUIRE((matched > 0 && wanted.t - all[matched - 1].t <= 1e-14 * std::abs(wanted.t)));
      }
    }
    REQUIRE(matched == all.size());
  }
}

}  // namespace

TEST_CASE("ray queries match brute force bit for bit, before and after a refit") {
  Random random(4);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset, place.single);
    for (const bool closed : {true, false}) {
      const auto make = [&] { return closed ? ball(random, 3) : soup(random, 400); };
      Scene scene = place(make());
      Mesh mesh = scene.mesh();
      const BatchOptions choices[] = {{}, {0.5, 1, Side::Front}, {-2, 3, Side::Back}, {1}};
      for (const BatchOptions& options : choices) {
        std::vector<Ray> rays(40);
        for (Ray& ray : rays) ray = awkwardRay(random, scene, place);
        requireSameAsBruteForce(mesh, scene, rays, options);
        scene = Placement{place.scale * random.uniform(1, 2), place.offset,
                          options.near < 0 && place.offset == 0}(make());
        REQUIRE_FALSE(mesh.refit(scene.positions));
      }
    }
  }
}

TEST_CASE("rays that run side by side match brute force bit for bit") {
  Random random(5);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset, place.single);
    const Scene scene = place(place.single ? soup(random, 300) : ball(random, 3));
    const Mesh mesh = scene.mesh();
    for (int fan = 0; fan < 12; ++fan) {
      // Rows of a perspective or a parallel view, with an awkward ray in each.
      const Ray middle = awkwardRay(random, scene, place);
      const double step = fan % 4 == 0 ? 1e-9 : 0.003;
      const Vec3 turn = fan % 3 == 0 ? Vec3{} : random.vec3(step * length(middle.direction));
      const Vec3 shift = fan % 3 == 1 ? Vec3{} : random.vec3(step * place.scale);
      std::vector<Ray> rays;
      for (int pixel = -random.integer(0, 20); pixel < 20; ++pixel) {
        rays.push_back({middle.origin + shift * pixel, middle.direction + turn * pixel});
      }
      requireSameAsBruteForce(mesh, scene, rays,
                              fan < 8 ? BatchOptions{} : BatchOptions{-0.5, 1, Side::Front});
    }
  }
}

TEST_CASE("rays from one point match brute force bit for bit") {
  Random random(9);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset, place.single);
    for (int view = 0; view < 6; ++view) {
      CAPTURE(view);
      const Scene scene = place(view % 2 == 0 ? ball(random, 2) : soup(random, 100));
      const auto anyPoint = [&] {
        return pointOn(random, scene.triangle(random.integer(0, scene.count() - 1)), random.integer(0, 2));
      };
      // From among the triangles, from one of them, and from outside.
      const Vec3 eye = view == 2 || view == 3 ? anyPoint() : place(random.vec3(view < 2 ? 0.5 : 20));
      const Vec3 ahead = anyPoint() - eye;
      if (ahead == Vec3{}) continue;
      std::vector<Ray> rays;
      for (const std::size_t count = random.integer(256, 330); rays.size() < count;) {
        const Vec3 way = rays.size() % 3 == 0 ? ahead + random.vec3(0.2 * length(ahead)) : anyPoint() - eye;
        if (dot(way, ahead) > 0.8 * length(way) * length(ahead)) rays.push_back({eye, way});
      }
      const BatchOptions choices[] = {{}, {0, 1, Side::Front}, {1, 3, Side::Back}};
      requireSameAsBruteForce(scene.mesh(), scene, rays, choices[random.integer(0, 2)]);
    }
  }
}

TEST_CASE("an image gives the hits of single rays, whatever its size, field and order") {
  Random random(10);
  const Scene scene = ball(random, 5);
  const Mesh mesh = scene.mesh();
  const struct {
    int width, height;
    double field;
  } images[] = {{100, 45, 0.9}, {17, 16, 0.7}, {300, 1, 0.8}, {20, 20, 1e-9}, {20, 20, 0}, {30, 30, 20}};
  for (const auto& [width, height, field] : images) {
    for (const bool shuffled : {false, true}) {
      CAPTURE(width, field, shuffled);
      std::vector<Ray> rays;
      for (int pixel = 0; pixel < width * height; ++pixel) {
        const int row = pixel / width;
        rays.push_back(
            {{0, 0, 3},
             {field * (double(pixel % width) / width - 0.5), field * (double(row) / height - 0.5), -1}});
        if (shuffled) std::swap(rays.back(), rays[random.integer(0, pixel)]);
      }
      // One ray of the second 4096 starts elsewhere.
      if (shuffled && rays.size() > 4200) rays[4200].origin.x = 0.25;
      const Batch batch(mesh, rays);
      int wrong = 0;
      for (std::size_t each = 0; each < rays.size(); ++each) {
        const auto hit = *mesh.raycast(rays[each]);
        wrong += batch.t[each] != (hit ? hit->t : HUGE_VAL) || batch.occluded[each] != hit.has_value() ||
                 batch.index[each] != (hit ? int(hit->triangle) : -1);
      }
      REQUIRE(wrong == 0);
      for (const Vec3 bad : {Vec3{}, Vec3{NAN, 0, -1}, Vec3{0, 0, -1e31}}) {
        rays[100].direction = bad;
        REQUIRE(Batch(mesh, rays).failed);
      }
    }
  }
}

TEST_CASE("no ray escapes a closed mesh, and one crossing is one hit") {
  Random random(6);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset, place.single);
    const Scene scene = place(ball(random, 3));
    const Mesh mesh = scene.mesh();
    int wrong = 0;
    for (int round = 0; round < 3000; ++round) {
      // The ball is star-shaped about its centre, from where many rays run exactly through edges.
      const Vec3 origin = place(round % 2 == 0 ? Vec3{} : random.vec3(0.01));
      const Vec3 target =
          pointOn(random, scene.triangle(random.integer(0, scene.count() - 1)), round / 2 % 2);
      const Array<MeshHit> hits = *mesh.raycastAll({origin, target - origin});
      wrong += hits.size() != 1 || std::abs(hits[0].t - 1) > 1e-6 || hits[0].frontFace;
    }
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("closestPoint matches brute force") {
  Random random(7);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset, place.single);
    const Scene scene = place(place.scale == 1 ? soup(random, 400) : ball(random, 3));
    const Mesh mesh = scene.mesh();
    for (int round = 0; round < 90; ++round) {
      const Vec3 point = round % 3 == 0 ? pointOn(random, scene.triangle(round), round % 4)
                                        : place(random.vec3(round % 10 == 0 ? 1e6 : 1.5));
      const ClosestPoint found = **mesh.closestPoint(point);
      const double tolerance = 1e-10 * place.scale + 1e-14 * (found.distance + place.offset);
      REQUIRE(std::abs(found.distance - distanceToScene(scene, point)) <= tolerance);
      REQUIRE(std::abs(length(found.point - point) - found.distance) <= tolerance);
      REQUIRE(distanceToTriangle(found.point, scene.triangle(found.triangle)) <= tolerance);
    }
  }
}

TEST_CASE("contains tells the two sides of the surface apart, however close to it") {
  Random random(8);
  for (const Placement& place : placements) {
    CAPTURE(place.scale, place.offset, place.single);
    const Scene scene = place(ball(random, 3));
    const Mesh mesh = scene.mesh();
    const Vec3 centre = place(Vec3{});
    for (int round = 0; round < 300; ++round) {
      const Triangle triangle = scene.triangle(round);
      const Vec3 outward = pointOn(random, triangle, round % 3) - centre;
      const double gap = round % 2 == 0 ? random.uniform(0.01, 1) : 1e-13 + 1e-14 * place.offset;
      REQUIRE(*mesh.contains(centre + outward * (1 - gap)));
      REQUIRE_FALSE(*mesh.contains(centre + outward * (1 + gap)));
      REQUIRE(*mesh.contains(triangle.a));
    }
  }
}

TEST_CASE("the tree stays shallow whatever the input") {
  Scene identical, dwindling;
  for (int index = 0; index < 20000; ++index) {
    identical.add({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    const double size = std::pow(0.99, index);
    dwindling.add({{size, 0, 0}, {size, size, 0}, {size, 0, size}});
  }
  for (const Scene* scene : {&identical, &dwindling}) {
    const Mesh mesh = scene->mesh();
    std::vector<int> levels(mesh.tree().nodes().size());
    for (std::size_t node = 0; node < levels.size(); ++node) {
      for (const Bvh::Child child : mesh.tree().nodes()[node].children) {
        if (child > 0) levels[child] = levels[node] + 1;
      }
    }
    CHECK(*std::max_element(levels.begin(), levels.end()) < (scene == &identical ? 8 : Bvh::maxDepth));
    requireSameAsBruteForce(mesh, *scene, {{{0.2, 0.2, 1}, {0, 0, -1}}, {{-1, 1e-20, 1e-20}, {1, 0, 0}}}, {});
  }
}

TEST_CASE("a mesh refuses bad input, and a failed refit changes nothing") {
  const std::vector<double> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  CHECK(Mesh::create(corners, std::vector<std::uint32_t>{0, 1, 3}).error().index == 2);
  CHECK_FALSE(Mesh::create(std::vector<double>(6)));
  Mesh mesh = *Mesh::create(corners);
  CHECK(mesh.refit(std::vector<double>{0, 0, 5, 1, 0, 5, 0, 1, NAN})->index == 8);
  CHECK(mesh.refit(std::vector<double>(12)));
  CHECK(**mesh.heightAt(0.25, 0.25) == 0);
  CHECK(mesh.raycast({{0, 0, 1}, {0, 0, 0}}).failed());
}
