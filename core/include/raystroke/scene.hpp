#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/bvh.hpp"
#include "raystroke/detail/affine.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

/// Meshes, 3D box sets and terrains, each placed by an affine map. A world may be placed many times over, and
/// is not copied: it must outlive its objects. Queries answer as of the last update().
class Scene final : public World {
 public:
  struct Object {
    detail::Affine placement;
    const World* world;
    std::uint32_t id, layers;
    /// Whether the matrix was given as floats.
    bool singlePrecision;
  };

  Scene();

  /// Returns the object's id, which is never given again. `matrix` is 16 numbers, column by column, or empty.
  Result<std::uint32_t> add(const World& world, FloatSpan matrix, std::uint32_t layers = 1);
  Failure remove(std::uint32_t object);
  Failure setMatrix(std::uint32_t object, FloatSpan matrix);
  /// Must follow the three above, and any refit of a placed world, before the next query.
  void update();

  /// Ties go to the object that was added first.
  Result<std::optional<WorldHit>> raycast(const Ray& ray, Side side = Side::Both,
                                          const Filter& filter = {}) const;
  /// Sorted by t.
  Result<Array<WorldHit>> raycastAll(const Ray& ray, Side side = Side::Both, const Filter& filter = {}) const;

  /// By rising id. The tree's primitives are places in this list.
  std::span<const Object> objects() const { return objects_; }
  const Bvh& tree() const { return tree_; }
  /// The places of the terrains, which are solid below their boxes in the tree.
  std::span<const std::uint32_t> terrains() const { return terrains_; }
  const Box& bounds() const { return bounds_; }
  /// How far rounding to float32 may have moved any placed point.
  double rounding() const { return rounding_; }

 private:
  void cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const override;
  Object* find(std::uint32_t id);

  Array<Object> objects_;
  Array<std::uint32_t> terrains_;
  Bvh tree_;
  Box bounds_{};
  double rounding_ = 0;
  /// The tree's cost when it was built, or 0 where objects have come or gone since.
  double builtCost_ = 0;
  std::uint32_t nextId_ = 0;
};

}  // namespace raystroke
