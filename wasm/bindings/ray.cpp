// Rays in the scratch block: origin, direction, near, far. Results overwrite them from the start.

#include "raystroke/ray.hpp"

#include "boundary.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

namespace {

using boundary::Address;
using boundary::scratch;
using boundary::Status;

constexpr int afterRay = 8;

template <class T>
T readScratch(int at = 0) {
  T value;
  std::memcpy(static_cast<void*>(&value), scratch + at, sizeof value);
  return value;
}

double* write(double* out, Vec3 vector) {
  std::memcpy(out, &vector, sizeof vector);
  return out + 3;
}

double* write(double* out, const TriangleHit& hit) {
  *out++ = hit.t;
  *out++ = hit.u;
  *out++ = hit.v;
  out = write(write(out, hit.point), hit.normal);
  *out++ = hit.frontFace;
  return out;
}

double* write(double* out, const MeshHit& hit) {
  out = write(out, static_cast<const TriangleHit&>(hit));
  *out++ = hit.triangle;
  return out;
}

double* write(double* out, const BoxHit& hit) {
  *out++ = hit.tEnter;
  *out++ = hit.tExit;
  *out++ = hit.inside;
  return write(out, hit.normal);
}

/// 1 with the answer in the scratch block, or 0 for none.
template <class T>
Status answer(const Result<std::optional<T>>& result) {
  if (!result) return boundary::fail(result.error());
  if (*result) write(scratch, **result);
  return result->has_value();
}

Status statusOf(const Failure& failure) { return failure ? boundary::fail(*failure) : 0; }

FloatSpan floatsAt(Address address, std::uint32_t length, std::uint32_t itemBytes) {
  return itemBytes == 4 ? FloatSpan(boundary::at<float>(address), length)
                        : FloatSpan(boundary::at<double>(address), length);
}

Status triangleHit(std::uint32_t side) {
  return answer(intersectTriangle(readScratch<Ray>(), readScratch<Triangle>(afterRay), Side(side)));
}

Status boxHit() { return answer(intersectBox(readScratch<Ray>(), readScratch<Box>(afterRay))); }

Status destroyWorld(Address world) {
  delete boundary::at<World>(world);
  return 0;
}

/// Without `t`, writes a byte for each ray at `found`; with it, an index.
Status castMany(Address address, Address rays, std::uint32_t itemBytes, std::uint32_t count,
                std::uint32_t side, Address t, Address found) {
  const World& world = *boundary::at<World>(address);
  const FloatSpan numbers = floatsAt(rays, count * 2 * world.dimensions(), itemBytes);
  const BatchOptions options{scratch[6], scratch[7], Side(side)};
  if (t == 0)
    return statusOf(world.occludedMany(numbers, boundary::spanAt<std::uint8_t>(found, count), options));
  return statusOf(world.raycastMany(numbers, boundary::spanAt<double>(t, count),
                                    boundary::spanAt<std::int32_t>(found, count), options));
}

Status surfaceRaycast(Address surface, std::uint32_t side) {
  return answer(static_cast<Surface*>(boundary::at<World>(surface))->raycast(readScratch<Ray>(), Side(side)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(ray) {
  boundary::bind<triangleHit>("triangleHit");
  boundary::bind<boxHit>("boxHit");
  boundary::bind<destroyWorld>("destroyWorld");
  boundary::bind<castMany>("castMany");
  boundary::bind<surfaceRaycast>("surfaceRaycast");
}

}  // namespace raystroke
