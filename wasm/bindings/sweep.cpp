// Each call reads one Mover from the scratch block, or two for a pair, and returns the length of its answer.

#include "raystroke/sweep.hpp"

#include "boundary.hpp"
#include "raystroke/world_sweep.hpp"

namespace raystroke::bindings {

namespace {

enum class ShapeKind : std::uint8_t { Box, OrientedBox, Sphere, Capsule, Convex };

/// A shape and its motion. Each kind of shape reads only its own fields.
struct Mover {
  double kind;
  /// Min and max, centre and half extents, a sphere's centre, or a capsule's start and end.
  Vec3 first, second;
  double radius;
  /// In 2D its first number is an angle.
  Quaternion rotation;
  double vertexAddress, vertexCount;
  Vec3 translation, spin;

  Motion motion() const { return {translation, spin}; }

  Shape shape(int dimensions) const {
    switch (ShapeKind(int(kind))) {
      case ShapeKind::Box:
        return Box{first, second};
      case ShapeKind::OrientedBox:
        return OrientedBox{first, second, dimensions == 2 ? Quaternion::aboutZ(rotation.x) : rotation};
      case ShapeKind::Sphere:
        return Sphere{first, radius};
      case ShapeKind::Capsule:
        return Capsule{first, second, radius};
      case ShapeKind::Convex:
        break;
    }
    return Convex{{reinterpret_cast<const Vec3*>(Address(vertexAddress)), std::size_t(vertexCount)}};
  }
};

const Mover& moverAt(int index) { return reinterpret_cast<const Mover*>(scratch)[index]; }

/// Its contacts follow it.
struct ImpactRecord {
  double overlap, time, depth, index, contactCount;
  Vec3 normal, point;
};

/// Its hits follow it.
struct SlideRecord {
  Vec3 displacement;
  double crushed;
};

/// Returns where the next record goes.
double* writeImpact(double* to, const Impact& hit, std::span<const Vec3> contacts) {
  const auto overlap = double(hit.status == Impact::Status::Overlap);
  to = writeRecord(ImpactRecord{overlap, hit.time, hit.depth, double(hit.index), double(contacts.size()),
                                hit.normal, hit.point},
                   to);
  for (const Vec3& contact : contacts) to = writeRecord(contact, to);
  return to;
}

/// An answer too long for the scratch block waits here until TypeScript takes it.
Array<double> longAnswer;

double* roomFor(std::size_t length) {
  if (length <= scratchLength) return scratch;
  longAnswer.resize(length);
  return longAnswer.data();
}

Result<Array<double>> takeLongAnswer() { return std::exchange(longAnswer, {}); }

Result<std::size_t> answerSweep(const Result<std::optional<SweepHit>>& result) {
  if (result.failed()) return result.error();
  if (!*result) return 0;
  const SweepHit& hit = **result;
  const std::size_t length = lengthOf<ImpactRecord> + lengthOf<Vec3> * hit.contacts.size();
  writeImpact(roomFor(length), hit, hit.contacts);
  return length;
}

Result<std::size_t> sweepPair(int dimensions) {
  const Mover& a = moverAt(0);
  const Mover& b = moverAt(1);
  return answerSweep(sweep(a.shape(dimensions), a.motion(), b.shape(dimensions), b.motion(), dimensions));
}

Result<std::size_t> penetratePair(int dimensions) {
  const auto result = penetration(moverAt(0).shape(dimensions), moverAt(1).shape(dimensions), dimensions);
  if (result.failed()) return result.error();
  if (!*result) return 0;
  const auto& [normal, depth, point] = **result;
  writeImpact(scratch, {Impact::Status::Overlap, 0, normal, point, depth, -1}, {});
  return lengthOf<ImpactRecord>;
}

Shape shapeIn(const World& world) { return moverAt(0).shape(world.dimensions()); }

Result<std::size_t> sweepWorld(const World& world) {
  return answerSweep(sweep(world, shapeIn(world), moverAt(0).motion()));
}

Result<std::size_t> slideWorld(const World& world) {
  const Result<Slide> result = slide(world, shapeIn(world), moverAt(0).translation);
  if (result.failed()) return result.error();
  const std::size_t length = lengthOf<SlideRecord> + lengthOf<ImpactRecord> * result->hits.size() +
                             lengthOf<Vec3> * result->contacts.size();
  double* to = writeRecord(SlideRecord{result->displacement, double(result->crushed)}, roomFor(length));
  const Vec3* contacts = result->contacts.data();
  for (std::size_t hit = 0; hit < result->hits.size(); ++hit) {
    to = writeImpact(to, result->hits[hit], {contacts, result->contactCounts[hit]});
    contacts += result->contactCounts[hit];
  }
  return length;
}

Failure sweepWorldMany(const World& world, Numbers moves, std::span<double> t,
                       std::span<std::int32_t> index) {
  return sweepMany(world, shapeIn(world), moves.span(), t, index);
}

Result<Array<std::uint32_t>> overlapWorld(const World& world) { return overlapping(world, shapeIn(world)); }

}  // namespace

EMSCRIPTEN_BINDINGS(sweep) {
  using namespace emscripten;

  enum_<ShapeKind>("ShapeKind")
      .value("box", ShapeKind::Box)
      .value("orientedBox", ShapeKind::OrientedBox)
      .value("sphere", ShapeKind::Sphere)
      .value("capsule", ShapeKind::Capsule)
      .value("convex", ShapeKind::Convex);
  bindLayout("moverLayout", Field{"kind", &Mover::kind}, Field{"first", &Mover::first},
             Field{"second", &Mover::second}, Field{"radius", &Mover::radius},
             Field{"rotation", &Mover::rotation}, Field{"vertexAddress", &Mover::vertexAddress},
             Field{"vertexCount", &Mover::vertexCount}, Field{"translation", &Mover::translation},
             Field{"spin", &Mover::spin});
  bindLayout("impactLayout", Field{"overlap", &ImpactRecord::overlap}, Field{"time", &ImpactRecord::time},
             Field{"depth", &ImpactRecord::depth}, Field{"index", &ImpactRecord::index},
             Field{"contactCount", &ImpactRecord::contactCount}, Field{"normal", &ImpactRecord::normal},
             Field{"point", &ImpactRecord::point});
  bindLayout("slideLayout", Field{"displacement", &SlideRecord::displacement},
             Field{"crushed", &SlideRecord::crushed});

  function("takeLongAnswer", guarded<takeLongAnswer>);
  function("sweepPair", guarded<sweepPair>);
  function("penetratePair", guarded<penetratePair>);
  function("sweepWorld", guarded<sweepWorld>);
  function("slideWorld", guarded<slideWorld>);
  function("sweepWorldMany", guarded<sweepWorldMany>);
  function("overlapWorld", guarded<overlapWorld>);
}

}  // namespace raystroke::bindings
