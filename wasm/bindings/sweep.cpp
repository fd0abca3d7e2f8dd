// The layouts here are mirrored in wasm/src/sweep/request.ts and hits.ts.

#include "raystroke/sweep.hpp"

#include "boundary.hpp"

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

}  // namespace

EMSCRIPTEN_BINDINGS(sweep) {
  bind<sweepPair>("sweepPair");
  bind<penetratePair>("penetratePair");
}

}  // namespace raystroke::boundary
