#include "raystroke/world_sweep.hpp"

#include "math/checks.hpp"
#include "sweep/describe.hpp"
#include "sweep/shapes.hpp"

namespace raystroke {

using namespace detail::sweep;

Result<std::optional<SweepHit>> sweep(const World& world, const Shape& shape, const Motion& motion) {
  Body mover;
  Motion checked = motion;
  if (const Failure failure = prepareMover(world, shape, checked, mover)) return *failure;
  const Primitives primitives(world);
  Contact contact;
  findContact(mover, checked, primitives, {}, Grazing::Ignored, contact);
  if (!contact.found()) return std::optional<SweepHit>();
  if (contact.overlap) {
    const Separation deepest = deepestOverlap(mover, primitives, contact.tolerance).plane;
    const Escape escape = findEscape(mover, primitives, contact.tolerance, deepest);
    return std::optional(describeOverlap(mover, primitives, contact.tolerance, escape, contact.index));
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
                  std::span<std::int32_t> index) {
  const std::size_t half = world.dimensions();
  if (t.size() > limits::points) return limitExceeded("moves", "holds more than 50 million sweeps");
  if (moves.size() != 2 * half * t.size() || index.size() != t.size()) {
    return invalidInput("moves", "does not match the results in length");
  }
  Body mover;
  Motion motion;
  if (const Failure failure = prepareMover(world, shape, motion, mover)) return failure;
  const Primitives primitives(world);
  Contact contact;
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
    findContact(mover.moved({shift[0], shift[1], shift[2]}), motion, primitives, {}, Grazing::Ignored,
                contact);
    t[move] = contact.found() ? contact.time : infinity;
    index[move] = contact.found() ? contact.index : -1;
  }
  return std::nullopt;
}

Result<Array<std::uint32_t>> overlapping(const World& world, const Shape& shape) {
  Body mover;
  Motion still;
  if (const Failure failure = prepareMover(world, shape, still, mover)) return *failure;
  const Primitives primitives(world);
  const Cast atRest{.depth = toleranceOf(mover, primitives.extent).touch};
  Array<std::uint32_t> found;
  primitives.visit({mover, atRest.depth}, [&](const Body& obstacle, std::int32_t index) {
    if (firstEntry(mover, obstacle, atRest).time == 0) found.push_back(index);
    return 0.0;
  });
  return found;
}

}  // namespace raystroke
