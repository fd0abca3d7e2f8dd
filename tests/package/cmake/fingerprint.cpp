// Prints a hash of each capability's output. fingerprint.js makes the same calls through the wasm.

#include <cstdint>
#include <cstdio>
#include <raystroke/geo_buffer.hpp>
#include <raystroke/mesh.hpp>
#include <raystroke/offset.hpp>
#include <raystroke/stroke.hpp>
#include <raystroke/terrain.hpp>
#include <raystroke/world_sweep.hpp>
#include <vector>

using namespace raystroke;

namespace {

/// From -reach to reach, by Park and Miller's generator.
std::vector<double> numbers(std::size_t count, double reach) {
  static std::uint64_t state = 1;
  std::vector<double> values(count);
  for (double& value : values) value = (double(state = state * 48271 % 2147483647) / 0x1p30 - 1) * reach;
  return values;
}

/// FNV-1a.
template <class Items>
void print(const char* name, const Items& items) {
  std::uint32_t hash = 2166136261;
  for (const std::byte byte : std::as_bytes(std::span(items))) hash = (hash ^ std::uint32_t(byte)) * 16777619;
  std::printf("%s %zu %u\n", name, items.size(), hash);
}

void printLines() {
  const std::vector<double> coords = numbers(400, 50);
  const Lines line{coords};
  for (const Overlap overlap : {Overlap::Allow, Overlap::Once}) {
    const Triangles triangles = *stroke(line, {.width = 3, .join = Join::Round, .overlap = overlap});
    print("stroke", triangles.positions);
    print("indices", triangles.indices);
  }
  const Polygons polygons = *buffer(line, 0.5);
  print("buffer", polygons.coords);
  print("triangulate", triangulate(polygons.view())->indices);
  print("offset", offset(line, 0.5)->coords);
  const geo::PathKind kinds[] = {geo::PathKind::Line};
  const std::uint32_t offsets[] = {0, 1};
  print("globe", geo::buffer({{line.coords.first(20)}, kinds, offsets}, 50'000, {})->coords);
}

void printQueries(const World& world) {
  const std::vector<double> rays = numbers(1200, 60);
  std::vector<double> t(200);
  std::vector<std::int32_t> index(200);
  world.raycastMany(rays, t, index);
  print("rays", t);
  print("triangles", index);
  const Shape shapes[] = {Sphere{{}, 0.5}, OrientedBox{{}, {0.5, 0.2, 0.1}, {1, 2, 3, 4}},
                          Capsule{{}, {1, 0, 0}, 0.25}};
  for (const Shape& shape : shapes) {
    sweepMany(world, shape, rays, t, index);
    print("sweeps", t);
  }
}

}  // namespace

int main() {
  printLines();
  printQueries(*Mesh::create(numbers(270, 50)));

  Grid grid{.columns = 40, .rows = 40, .origin = {-60, -60}, .spacing = {3.1, 3.1}};
  for (const double height : numbers(1600, 4)) grid.heights.push_back(float(height));
  const Terrain terrain = *Terrain::create(std::move(grid));
  printQueries(terrain);
  print("drape", terrain.drape({numbers(20, 50)})->coords);
  print("viewshed", *terrain.viewshed({1, 2, 15}));

  const Motion turning{{9, 0.1, 0}, {1, 2, 7}};
  const SweepHit hit = **sweep(Capsule{{-2, 0, 0}, {2, 0, 0}, 0.1}, turning, Box{{5, -3, -3}, {6, 3, 3}});
  print("turning", std::vector{hit.time, hit.point.x, hit.point.y, hit.point.z});
}
