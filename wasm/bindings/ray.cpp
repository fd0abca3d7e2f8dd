// Rays in the scratch block: origin, direction, near, far. Results overwrite them from the start.

#include "raystroke/ray.hpp"

#include "boundary.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"

namespace raystroke {

namespace {

using boundary::Address;
using boundary::scratch;
using boundary::Status;

constexpr int afterRay = 8;
constexpr int meshHitLength = 11;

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

void write(double* out, const BoxSetHit& hit) { *write(out, static_cast<const BoxHit&>(hit)) = hit.index; }

void write(double* out, double height) { *out = height; }

void write(double* out, const ClosestPoint& closest) {
  out = write(out, closest.point);
  out[0] = closest.distance;
  out[1] = closest.triangle;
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

template <class T>
T& worldAt(Address address) {
  return *static_cast<T*>(boundary::at<World>(address));
}

/// The address goes through the scratch block, as it may be too large for a Status.
template <class T>
Status keep(Result<T> made) {
  if (!made) return boundary::fail(made.error());
  scratch[0] = boundary::addressOf(static_cast<World*>(new T(std::move(*made))));
  return 0;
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
  const World& world = worldAt<World>(address);
  const FloatSpan numbers = floatsAt(rays, count * 2 * world.dimensions(), itemBytes);
  const BatchOptions options{scratch[6], scratch[7], Side(side)};
  if (t == 0)
    return statusOf(world.occludedMany(numbers, boundary::spanAt<std::uint8_t>(found, count), options));
  return statusOf(world.raycastMany(numbers, boundary::spanAt<double>(t, count),
                                    boundary::spanAt<std::int32_t>(found, count), options));
}

Status surfaceRaycast(Address surface, std::uint32_t side) {
  return answer(worldAt<Surface>(surface).raycast(readScratch<Ray>(), Side(side)));
}

/// Without indices, their address is 0.
Status createMesh(Address positions, std::uint32_t length, std::uint32_t itemBytes, Address indices,
                  std::uint32_t indexCount) {
  const auto list = boundary::spanAt<const std::uint32_t>(indices, indexCount);
  return keep(Mesh::create(floatsAt(positions, length, itemBytes),
                           indices == 0 ? std::nullopt : std::optional(list)));
}

Status createBoxSet(Address boxes, std::uint32_t length, std::uint32_t itemBytes, std::uint32_t dimensions) {
  return keep(BoxSet::create(floatsAt(boxes, length, itemBytes), dimensions));
}

template <class T>
Status refit(Address world, Address numbers, std::uint32_t length, std::uint32_t itemBytes) {
  return statusOf(worldAt<T>(world).refit(floatsAt(numbers, length, itemBytes)));
}

Status meshRaycastAll(Address mesh, std::uint32_t side) {
  const auto hits = worldAt<Mesh>(mesh).raycastAll(readScratch<Ray>(), Side(side));
  if (!hits) return boundary::fail(hits.error());
  Array<double> numbers;
  for (const MeshHit& hit : *hits) write(numbers.extend(meshHitLength), hit);
  boundary::publish(0, std::move(numbers));
  return 0;
}

Status meshHeightAt(Address mesh, std::uint32_t up) {
  return answer(worldAt<Mesh>(mesh).heightAt(scratch[0], scratch[1], Up(up)));
}

Status meshClosestPoint(Address mesh) {
  return answer(worldAt<Mesh>(mesh).closestPoint(readScratch<Vec3>()));
}

Status meshContains(Address mesh) {
  const Result<bool> inside = worldAt<Mesh>(mesh).contains(readScratch<Vec3>());
  return inside.ok() ? *inside : boundary::fail(inside.error());
}

Status boxSetRaycast(Address set) { return answer(worldAt<BoxSet>(set).raycast(readScratch<Ray>())); }

}  // namespace

EMSCRIPTEN_BINDINGS(ray) {
  boundary::bind<triangleHit>("triangleHit");
  boundary::bind<boxHit>("boxHit");
  boundary::bind<destroyWorld>("destroyWorld");
  boundary::bind<castMany>("castMany");
  boundary::bind<surfaceRaycast>("surfaceRaycast");
  boundary::bind<createMesh>("createMesh");
  boundary::bind<meshRaycastAll>("meshRaycastAll");
  boundary::bind<meshHeightAt>("meshHeightAt");
  boundary::bind<meshClosestPoint>("meshClosestPoint");
  boundary::bind<meshContains>("meshContains");
  boundary::bind<createBoxSet>("createBoxSet");
  boundary::bind<boxSetRaycast>("boxSetRaycast");
  boundary::bind<refit<Mesh>>("refitMesh");
  boundary::bind<refit<BoxSet>>("refitBoxSet");
}

}  // namespace raystroke
