// Rays from one point are points in a view from there. Sorting them by where they appear turns rows of
// pixels, or samples in any order, into square tiles, which touch far fewer nodes than a row does.

#include "ray/fan.hpp"

#include <algorithm>
#include <optional>

#include "math/checks.hpp"
#include "ray/checks.hpp"
#include "ray/tile.hpp"

namespace raystroke::ray {

namespace {

using namespace simd;
using math::normalize;

/// About 76 degrees from the middle of the view.
constexpr float maxSlope = 4;
/// In the frame. From farther off, float32 would blur the triangles.
constexpr double maxEyeDistance = 64;

Vec3 inFloat32(const Vec3& vector) { return {float(vector.x), float(vector.y), float(vector.z)}; }

/// Looks at the middle of the rays, with x along their longest extent, as judged from a sample.
View viewOf(const FanRays& rays, std::size_t count, const Vec3& eye) {
  Vec3 samples[32];
  Vec3 sum{};
  std::uint32_t phase = 0;
  for (Vec3& sample : samples) {
    // Steps of the golden ratio fall in with no width of image.
    phase += 0x9e3779b9;
    sample = normalize(rays.direction(std::uint64_t(phase) * count >> 32));
    sum = sum + sample;
  }
  const auto farthestFrom = [&](const Vec3& from) {
    return *std::ranges::min_element(samples, {}, [&](const Vec3& sample) { return dot(sample, from); });
  };
  const Vec3 oneEnd = farthestFrom(sum);
  const Vec3 forward = normalize(sum);
  Vec3 up = math::perpendicular(forward, farthestFrom(oneEnd) - oneEnd);
  if (!(std::abs(dot(up, forward)) < 0x1p-30 && up != Vec3{})) up = math::anyPerpendicular(forward);
  return {eye, inFloat32(cross(up, forward)), inFloat32(up), inFloat32(forward)};
}

/// Where the rays appear: x, y and greatest depth of each, and bounds on those.
struct Image {
  Array<F32x4> points;
  F32x4 low = splat(HUGE_VALF), high = splat(-HUGE_VALF);
};

std::optional<Image> project(const FanRays& rays, std::size_t count, const View& view, double scale) {
  Image image{Array<F32x4>(count)};
  const F64x2 sideways[3] = {{view.right.x, view.up.x}, {view.right.y, view.up.y}, {view.right.z, view.up.z}};
  const FloatSpan numbers = rays.numbers;
  const Vec3 origin = rays.origin;
  const Vec3 forward = view.forward;
  const double far = math::max(rays.far, 0);
  F32x4 low = image.low, high = image.high;
  for (std::size_t ray = 0, at = 6 * rays.first; ray < count; ++ray, at += 6) {
    const Vec3 direction{numbers[at + 3], numbers[at + 4], numbers[at + 5]};
    const double speed = dot(direction, forward);
    const bool fits = Vec3{numbers[at], numbers[at + 1], numbers[at + 2]} == origin &&
                      speed >= 2 * minDirectionLength && math::inRange(math::norm1(direction));
    if (!fits) return std::nullopt;
    const F64x2 place =
        (sideways[0] * direction.x + sideways[1] * direction.y + sideways[2] * direction.z) / speed;
    const F32x4 point = narrowed(place, splat(depthAt(far, speed * scale)));
    image.points[ray] = point;
    low = min(low, point);
    high = max(high, point);
  }
  if ((bits(max(-low, high) <= maxSlope) & 3) != 3) return std::nullopt;
  image.low = low;
  image.high = high;
  return image;
}

/// A counting sort along a path that winds through the image, in bands about as tall as a tile is wide.
Array<std::uint16_t> inTileOrder(const Image& image) {
  const std::size_t count = image.points.size();
  const F32x4 size = image.high - image.low + 0x1p-30F;
  const float tiles = float(count) / Tile::size;
  const int bands = int(std::clamp(std::sqrt(tiles * size[1] / size[0]) + 0.3F, 1.0F, tiles));
  const int columns = int(count) / 4 / bands;
  const F32x4 scale = F32x4{float(columns) - 0.01F, float(bands) - 0.01F} / size;

  Array<std::uint16_t> keys(count);
  Array<std::uint16_t> starts(std::size_t(bands) * columns + 1, 0);
  for (std::size_t ray = 0; ray < count; ++ray) {
    // Adding 2^23 leaves the whole number in the low bits.
    const I32x4 cell = I32x4((image.points[ray] - image.low) * scale - 0.499F + 0x1.8p23F) & 0xffff;
    const int backward = cell[1] & 1;
    keys[ray] = std::uint16_t((cell[1] + backward) * columns + (cell[0] ^ -backward));
    ++starts[keys[ray] + 1];
  }
  for (std::size_t key = 1; key < starts.size(); ++key) starts[key] += starts[key - 1];
  Array<std::uint16_t> order(count);
  for (std::size_t ray = 0; ray < count; ++ray) order[starts[keys[ray]]++] = std::uint16_t(ray);
  return order;
}

void traceApart(const BatchQuery& query, const FanRays& rays, Tile& tile) {
  static_assert(Tile::size <= maxStreamSize);
  Ray block[Tile::size];
  for (std::size_t each = 0; each < tile.count; ++each) block[each] = rays[tile.members[each]];
  traceBlock(query, {block, tile.count}, tile.nearest);
}

}  // namespace

bool traceFan(const BatchQuery& query, FloatSpan numbers, std::size_t first, const BatchOptions& options,
              const BatchResults& results) {
  const std::size_t count = std::min(numbers.size() / 6 - first, maxFanSize);
  if (count < 4 * Tile::size || options.near < 0) return false;
  const auto originOf = [&](std::size_t ray) {
    return Vec3{numbers[6 * ray], numbers[6 * ray + 1], numbers[6 * ray + 2]};
  };
  const FanRays rays{numbers, first, originOf(first), options.near, options.far};
  const Bvh::Frame& frame = query.mesh.tree().frame();
  const Vec3 eye = frame.toLocal(rays.origin);
  if (rays.origin != originOf(first + count - 1) || !math::inRange(rays.origin) ||
      length(eye) > maxEyeDistance)
    return false;
  const View view = viewOf(rays, count, eye);
  const std::optional<Image> image = project(rays, count, view, frame.scale);
  if (!image) return false;

  const Array<std::uint16_t> order = inTileOrder(*image);
  // Next to a tile that was too sparse, the next few would be as well.
  int toSkip = 0;
  Tile tile;
  for (std::size_t start = 0; start < count; start += Tile::size) {
    tile.members = &order[start];
    tile.count = std::min(count - start, Tile::size);
    for (std::size_t each = 0; each < Tile::size; ++each) {
      const F32x4 point = image->points[tile.members[std::min(each, tile.count - 1)]];
      tile.x[each] = point[0];
      tile.y[each] = point[1];
      tile.depth[each] = point[2];
    }
    if (toSkip > 0 || !traceTile(query, view, rays, tile)) {
      traceApart(query, rays, tile);
      toSkip = toSkip > 0 ? toSkip - 1 : 3;
    }
    for (std::size_t each = 0; each < tile.count; ++each) {
      const std::size_t ray = first + tile.members[each];
      if (query.any) {
        results.occluded[ray] = tile.nearest[each].rank.isHit();
      } else {
        results.t[ray] = tile.nearest[each].t;
        results.index[ray] = tile.nearest[each].triangle();
      }
    }
  }
  return true;
}

}  // namespace raystroke::ray
