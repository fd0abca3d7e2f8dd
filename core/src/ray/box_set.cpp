#include "raystroke/box_set.hpp"

#include "ray/checks.hpp"
#include "ray/extent.hpp"
#include "raystroke/limits.hpp"

namespace raystroke {

Result<BoxSet> BoxSet::create(FloatSpan boxes, int dimensions) {
  if (dimensions != 2 && dimensions != 3) return invalidInput("dimensions", "is neither 2 nor 3");
  const std::size_t stride = 2 * dimensions;
  if (boxes.size() % stride != 0) return invalidInput("boxes", "does not hold whole boxes");
  if (boxes.size() / stride > limits::primitives)
    return limitExceeded("boxes", "holds more than 30 million boxes");
  BoxSet set(dimensions);
  if (auto failure = set.place(boxes)) return *failure;
  return set;
}

Array<double> BoxSet::flatten(std::span<const Box> boxes, int dimensions) {
  const int axes = dimensions == 2 ? 2 : 3;
  Array<double> numbers;
  numbers.reserve(boxes.size() * 2 * axes);
  for (const Box& box : boxes) {
    for (int axis = 0; axis < axes; ++axis) numbers.push_back(box.min[axis]);
    for (int axis = 0; axis < axes; ++axis) numbers.push_back(box.max[axis]);
  }
  return numbers;
}

Failure BoxSet::refit(FloatSpan boxes) {
  if (boxes.size() != boxes_.size() * 2 * dimensions())
    return invalidInput("boxes", "differs in length from the set's own");
  return place(boxes);
}

Failure BoxSet::place(FloatSpan numbers) {
  const std::size_t half = dimensions();
  const std::size_t count = numbers.size() / (2 * half);
  const Result<Box> bounds = ray::checkedBounds(numbers, half, "boxes");
  if (!bounds) return bounds.error();
  const Bvh::Frame frame = Bvh::Frame::around(*bounds);

  Array<Box> boxes(count);
  Array<Bvh::Item> items(count);
  for (std::size_t index = 0; index < count; ++index) {
    double min[3] = {}, max[3] = {};
    for (std::size_t axis = 0, at = 2 * half * index; axis < half; ++axis, ++at) {
      min[axis] = numbers[at];
      max[axis] = numbers[at + half];
      if (min[axis] > max[axis]) return invalidInput("boxes", "is a min above its max", at);
    }
    boxes[index] = {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
    items[index] = ray::Extent::of(frame, boxes[index]).toItem(index);
    if (half == 2) {
      // In 2D the chance of a hit grows with the perimeter. A tall box makes the surface-area cost do so too.
      items[index].min[2] = -1;
      items[index].max[2] = 1;
    }
  }

  if (tree_.nodes().empty()) {
    tree_.build(frame, items);
  } else {
    tree_.refit(frame, items);
  }
  boxes_ = std::move(boxes);
  bounds_ = *bounds;
  singlePrecision_ = numbers.single();
  return std::nullopt;
}

Result<std::optional<BoxSetHit>> BoxSet::raycast(const Ray& ray, const Filter& filter) const {
  if (auto failure = ray::checkRay(ray)) return *failure;
  return search(ray, Find::Nearest, filter);
}

}  // namespace raystroke
