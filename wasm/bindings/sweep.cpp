// Each call reads one Mover from the scratch block, or two for a pair, and returns the length of its answer.

#include "raystroke/sweep.hpp"

#include "filter.hpp"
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

struct WalkRequest {
  Mover mover;
  Vec3 up;
  double stepHeight, maxSlope, snap;
};

/// Its contacts follow it.
struct ImpactRecord {
  double overlap, time, depth, index, object, contactCount;
  Vec3 normal, point;
};

/// Its hits follow it.
struct SlideRecord {
  Vec3 displacement;
  double crushed;
  /// Of a walk. The index is -1 where there is no ground.
  Vec3 groundNormal;
  double groundIndex, groundObject;
};

/// Returns where the next record goes.
double* writeImpact(double* to, const Impact& hit, std::span<const Vec3> contacts) {
  const auto overlap = double(hit.status == Impact::Status::Overlap);
  to = writeRecord(ImpactRecord{overlap, hit.time, hit.depth, double(hit.index), double(hit.object),
                                double(contacts.size()), hit.normal, hit.point},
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

Result<std::size_t> sweepWorld(const World& world, Address filter) {
  return answerSweep(sweep(world, shapeIn(world), moverAt(0).motion(), filterAt(filter)));
}

std::size_t answerSlide(const Slide& slide, const Footing& ground) {
  const std::size_t length = lengthOf<SlideRecord> + lengthOf<ImpactRecord> * slide.hits.size() +
                             lengthOf<Vec3> * slide.contacts.size();
  const SlideRecord record{slide.displacement, double(slide.crushed), ground.normal, double(ground.index),
                           double(ground.object)};
  double* to = writeRecord(record, roomFor(length));
  const Vec3* contacts = slide.contacts.data();
  for (std::size_t hit = 0; hit < slide.hits.size(); ++hit) {
    to = writeImpact(to, slide.hits[hit], {contacts, slide.contactCounts[hit]});
    contacts += slide.contactCounts[hit];
  }
  return length;
}

constexpr Footing noGround{{}, -1, -1};

Result<std::size_t> slideWorld(const World& world, Address filter) {
  const Result<Slide> result = slide(world, shapeIn(world), moverAt(0).translation, filterAt(filter));
  if (result.failed()) return result.error();
  return answerSlide(*result, noGround);
}

Result<std::size_t> walkWorld(const World& world, Address filter) {
  const auto request = readRecord<WalkRequest>();
  const WalkOptions options{request.up, request.stepHeight, request.maxSlope, request.snap, filterAt(filter)};
  const Result<Walk> result = walk(world, shapeIn(world), request.mover.translation, options);
  if (result.failed()) return result.error();
  return answerSlide(*result, result->ground.value_or(noGround));
}

Failure sweepWorldMany(const World& world, Numbers moves, std::span<double> t, std::span<std::int32_t> index,
                       const BatchOptions& options) {
  return sweepMany(world, shapeIn(world), moves.span(), t, index, options);
}

Result<Array<std::uint32_t>> overlappingShape(const World& world, Address filter) {
  return overlapping(world, shapeIn(world), filterAt(filter));
}

Result<bool> overlapsShape(const World& world, Address filter) {
  return overlaps(world, shapeIn(world), filterAt(filter));
}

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
             Field{"object", &ImpactRecord::object}, Field{"contactCount", &ImpactRecord::contactCount},
             Field{"normal", &ImpactRecord::normal}, Field{"point", &ImpactRecord::point});
  bindLayout("slideLayout", Field{"displacement", &SlideRecord::displacement},
             Field{"crushed", &SlideRecord::crushed}, Field{"groundNormal", &SlideRecord::groundNormal},
             Field{"groundIndex", &SlideRecord::groundIndex},
             Field{"groundObject", &SlideRecord::groundObject});
  bindLayout("walkLayout", Field{"up", &WalkRequest::up}, Field{"stepHeight", &WalkRequest::stepHeight},
             Field{"maxSlope", &WalkRequest::maxSlope}, Field{"snap", &WalkRequest::snap});

  function("takeLongAnswer", guarded<takeLongAnswer>);
  function("sweepPair", guarded<sweepPair>);
  function("penetratePair", guarded<penetratePair>);
  function("sweepWorld", guarded<sweepWorld>);
  function("slideWorld", guarded<slideWorld>);
  function("sweepWorldMany", guarded<sweepWorldMany>);
  function("walkWorld", guarded<walkWorld>);
  function("overlappingShape", guarded<overlappingShape>);
  function("overlapsShape", guarded<overlapsShape>);
}

}  // namespace raystroke::bindings
