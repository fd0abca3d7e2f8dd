#include "raystroke/world_sweep.hpp"

#include "math/checks.hpp"
#include "ray/index_sort.hpp"
#include "sweep/describe.hpp"
#include "sweep/shapes.hpp"

namespace raystroke {

using namespace detail::sweep;

namespace {

/// The normal that a single sweep would give, or zero for a miss.
Vec3 normalOf(const Body& start, const Vec3& move, const Primitives& primitives, Contact& contact) {
  if (!contact.found()) return {};
  if (contact.overlap) {
    const Separation deepest = deepestOverlap(start, primitives, contact.tolerance).plane;
    return findEscape(start, primitives, contact.tolerance, deepest).direction;
  }
  preferFace(start.moved(move * contact.time), move, primitives, contact);
  return contact.normal;
}

/// Calls `found(index)` with what a shape at rest overlaps, until it returns false.
Failure visitOverlaps(const World& world, const Shape& shape, const Filter& filter, const auto& found) {
  Body mover;
  Motion still;
  if (const Failure failure = prepareMover(world, shape, still, mover)) return failure;
  const Primitives primitives(world, filter);
  const Cast atRest{.depth = toleranceOf(mover, primitives.extent).touch};
  std::int32_t lastObject = -1;
  primitives.visit({mover, atRest.depth}, [&](const Body& obstacle, std::int32_t index) {
    // An object's primitives come together, and one of them is enough.
    if ((obstacle.object >= 0 && obstacle.object == lastObject) ||
        firstEntry(mover, obstacle, atRest).time > 0)
      return 0.0;
    lastObject = obstacle.object;
    return found(obstacle.object >= 0 ? obstacle.object : index) ? 0.0 : Visitor::stop;
  });
  return std::nullopt;
}

}  // namespace

Result<std::optional<SweepHit>> sweep(const World& world, const Shape& shape, const Motion& motion,
                                      const Filter& filter) {
  Body mover;
  Motion checked = motion;
  if (const Failure failure = prepareMover(world, shape, checked, mover)) return *failure;
  const Primitives primitives(world, filter);
  Contact contact;
  findContact(mover, checked, primitives, {}, Grazing::Ignored, contact);
  if (!contact.found()) return std::optional<SweepHit>();
  if (contact.overlap) {
    const Deepest deepest = deepestOverlap(mover, primitives, contact.tolerance);
    const Escape escape = findEscape(mover, primitives, contact.tolerance, deepest.plane);
    return std::optional(describeOverlap(mover, primitives, contact.tolerance, escape,
                                         {deepest.plane, contact.index, contact.obstacle.object}));
  }
  Body arrived = mover.at(checked, contact.time);
  if (checked.spin != Vec3{}) {
    fitBounds(arrived);
  } else {
    preferFace(arrived, checked.translation, primitives, contact);
  }
  return std::optional(describeHit(arrived, primitives, contact));
}

Failure sweepMany(const World& world, const Shape& shape, FloatSpan moves, std::span<double> t,
                  std::span<std::int32_t> index, const BatchOptions& options) {
  const std::size_t half = world.dimensions();
  if (t.size() > limits::points) return limitExceeded("moves", "holds more than 50 million sweeps");
  if (moves.size() != 2 * half * t.size() || index.size() != t.size() ||
      (!options.objects.empty() && options.objects.size() != t.size()) ||
      (!options.normals.empty() && options.normals.size() != half * t.size())) {
    return invalidInput("moves", "does not match the results in length");
  }
  Body mover;
  Motion motion;
  if (const Failure failure = prepareMover(world, shape, motion, mover)) return failure;
  const Primitives primitives(world, options.filter);
  Contact contact;
  Body start = mover;
  for (std::size_t move = 0, at = 0; move < t.size(); ++move) {
    double numbers[2][3]{};
    for (auto& vector : numbers) {
      for (std::size_t axis = 0; axis < half; ++axis, ++at) {
        vector[axis] = moves[at];
        if (!math::inRange(vector[axis])) return math::outOfRange(vector[axis], "moves", at);
      }
    }
    const auto& [shift, way] = numbers;
    motion.translation = {way[0], way[1], way[2]};
    start.place(mover, {shift[0], shift[1], shift[2]});
    findContact(start, motion, primitives, {}, Grazing::Ignored, contact);
    t[move] = contact.found() ? contact.time : infinity;
    index[move] = contact.found() ? contact.index : -1;
    if (!options.objects.empty()) options.objects[move] = contact.found() ? contact.obstacle.object : -1;
    if (options.normals.empty()) continue;
    const Vec3 normal = normalOf(start, motion.translation, primitives, contact);
    for (std::size_t axis = 0; axis < half; ++axis) options.normals[half * move + axis] = normal[axis] + 0.0;
  }
  return std::nullopt;
}

Result<Array<std::uint32_t>> overlapping(const World& world, const Shape& shape, const Filter& filter) {
  Array<std::uint32_t> found;
  const auto keep = [&](std::int32_t index) {
    found.push_back(index);
    return true;
  };
  if (const Failure failure = visitOverlaps(world, shape, filter, keep)) return *failure;
  ray::sortIndices(found);
  return found;
}

Result<bool> overlaps(const World& world, const Shape& shape, const Filter& filter) {
  bool found = false;
  const auto stop = [&](std::int32_t) {
    found = true;
    return false;
  };
  if (const Failure failure = visitOverlaps(world, shape, filter, stop)) return *failure;
  return found;
}

}  // namespace raystroke
