// The layouts here are mirrored in wasm/src/sweep/request.ts and answer.ts.

#include "raystroke/sweep.hpp"

#include "boundary.hpp"
#include "raystroke/world_sweep.hpp"

namespace raystroke::boundary {

namespace {

/// A shape and its motion, as they lie in the scratch block.
struct Mover {
  double kind;
  Vec3 first, second;
  /// A radius, an angle, a quaternion, or the address and count of a hull's vertices.
  double rest[4];
  Motion motion;

  [[gnu::noinline]] Shape shape(int dimensions) const {
    switch (int(kind)) {
      case 0:
        return Box{first, second};
      case 1:
        return OrientedBox{
            first, second,
            dimensions == 2 ? Quaternion::aboutZ(rest[0]) : Quaternion{rest[0], rest[1], rest[2], rest[3]}};
      case 2:
        return Sphere{first, rest[0]};
      case 3:
        return Capsule{first, second, rest[0]};
      default:
        return Convex{spanAt<const Vec3>(Address(rest[0]), std::uint32_t(rest[1]))};
    }
  }
};

const Mover& moverAt(int index) { return reinterpret_cast<const Mover*>(scratch)[index]; }

/// A hit on its way out, followed by its contacts.
struct Record {
  double overlap, time, depth, index, contactCount;
  Vec3 normal, point;
};

/// Returns where the next record goes.
[[gnu::noinline]] double* write(double* to, const Impact& hit, std::span<const Vec3> contacts) {
  auto* record = reinterpret_cast<Record*>(to);
  *record = {double(hit.status),      hit.time,   hit.depth, double(hit.index),
             double(contacts.size()), hit.normal, hit.point};
  auto* corner = reinterpret_cast<Vec3*>(record + 1);
  for (const Vec3& contact : contacts) *corner++ = contact;
  return reinterpret_cast<double*>(corner);
}

constexpr std::size_t recordLength = sizeof(Record) / sizeof(double);

/// The scratch block, or slot 0 for an answer too long for it.
double* roomFor(std::size_t length) {
  if (length <= scratchLength) return scratch;
  Array<double> room(length);
  double* const start = room.data();
  publish(0, std::move(room));
  return start;
}

/// Each of these returns the length of its answer.
Status answer(const Result<std::optional<SweepHit>>& result) {
  if (!result) return fail(result.error());
  if (!*result) return 0;
  const SweepHit& hit = **result;
  const std::size_t length = recordLength + 3 * hit.contacts.size();
  write(roomFor(length), hit, hit.contacts);
  return Status(length);
}

Status sweepPair(int dimensions) {
  const Mover& a = moverAt(0);
  const Mover& b = moverAt(1);
  return answer(sweep(a.shape(dimensions), a.motion, b.shape(dimensions), b.motion, dimensions));
}

Status penetratePair(int dimensions) {
  const auto result = penetration(moverAt(0).shape(dimensions), moverAt(1).shape(dimensions), dimensions);
  if (!result) return fail(result.error());
  if (!*result) return 0;
  const auto& [normal, depth, point] = **result;
  write(scratch, {Impact::Status::Overlap, 0, normal, point, depth, -1}, {});
  return recordLength;
}

Shape shapeIn(const World& world) { return moverAt(0).shape(world.dimensions()); }

Status sweepWorld(Address address) {
  const World& world = *at<World>(address);
  return answer(sweep(world, shapeIn(world), moverAt(0).motion));
}

/// The displacement, then the hits.
Status slideWorld(Address address) {
  const World& world = *at<World>(address);
  const Result<Slide> result = slide(world, shapeIn(world), moverAt(0).motion.translation);
  if (!result) return fail(result.error());
  const std::size_t length = 3 + recordLength * result->hits.size() + 3 * result->contacts.size();
  double* to = roomFor(length);
  *reinterpret_cast<Vec3*>(to) = result->displacement;
  to += 3;
  const Vec3* contacts = result->contacts.data();
  for (std::size_t hit = 0; hit < result->hits.size(); contacts += result->contactCounts[hit++]) {
    to = write(to, result->hits[hit], {contacts, result->contactCounts[hit]});
  }
  return Status(length);
}

Status sweepWorldMany(Address address, Address moves, std::uint32_t length, std::uint32_t itemBytes,
                      Address t, Address index) {
  const World& world = *at<World>(address);
  const std::uint32_t count = length / (2 * world.dimensions());
  const FloatSpan numbers =
      itemBytes == 4 ? FloatSpan(at<float>(moves), length) : FloatSpan(at<double>(moves), length);
  const Failure failure =
      sweepMany(world, shapeIn(world), numbers, spanAt<double>(t, count), spanAt<std::int32_t>(index, count));
  return failure ? fail(*failure) : 0;
}

Status overlapWorld(Address address) {
  const World& world = *at<World>(address);
  Result<Array<std::uint32_t>> found = overlapping(world, shapeIn(world));
  if (!found) return fail(found.error());
  publish(0, *std::move(found));
  return 0;
}

}  // namespace

EMSCRIPTEN_BINDINGS(sweep) {
  bind<sweepWorld>("sweepWorld");
  bind<slideWorld>("slideWorld");
  bind<sweepWorldMany>("sweepWorldMany");
  bind<overlapWorld>("overlapWorld");
  bind<sweepPair>("sweepPair");
  bind<penetratePair>("penetratePair");
}

}  // namespace raystroke::boundary
