#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/bvh.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

struct BoxSetHit : BoxHit {
  std::uint32_t index;
};

/// Solid boxes in a tree. In 2D every z is 0. Rays meet them whatever the Side; ties go to the lowest index.
class BoxSet final : public World {
 public:
  /// Min, then max, for each box: four numbers in 2D and six in 3D. The input is copied.
  static Result<BoxSet> create(FloatSpan boxes, int dimensions = 3);
  /// In 2D, each z is ignored.
  template <detail::RangeOf<Box> Boxes>
  static Result<BoxSet> create(const Boxes& boxes, int dimensions = 3) {
    return create(flatten(boxes, dimensions), dimensions);
  }

  /// The box with the least tEnter.
  Result<std::optional<BoxSetHit>> raycast(const Ray& ray, const Filter& filter = {}) const;
  /// By tEnter, and then by index.
  Result<Array<BoxSetHit>> raycastAll(const Ray& ray, const Filter& filter = {}) const;
  /// i, j for each two boxes that overlap, once, with i below j. Touching is not overlapping.
  Result<Array<std::uint32_t>> pairs() const;
  /// Moves the boxes and keeps the tree's shape. After a failure the set is as it was.
  Failure refit(FloatSpan boxes);
  template <detail::RangeOf<Box> Boxes>
  Failure refit(const Boxes& boxes) {
    return refit(flatten(boxes, dimensions()));
  }

  /// Holds every box; all zero for an empty set.
  const Box& bounds() const { return bounds_; }
  /// Whether the coordinates were last given as floats.
  bool singlePrecision() const { return singlePrecision_; }
  const Bvh& tree() const { return tree_; }
  /// In the order given.
  const Array<Box>& boxes() const { return boxes_; }

 private:
  explicit BoxSet(int dimensions) : World(Kind::BoxSet, dimensions) {}

  void cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const override;
  std::optional<BoxSetHit> search(const Ray& ray, Find find, const Filter& filter = {}) const;
  Failure place(FloatSpan numbers);
  static Array<double> flatten(std::span<const Box> boxes, int dimensions);

  Bvh tree_;
  Box bounds_{};
  bool singlePrecision_ = false;
  Array<Box> boxes_;
};

}  // namespace raystroke
