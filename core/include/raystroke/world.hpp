#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/filter.hpp"
#include "raystroke/float_span.hpp"
#include "raystroke/ray.hpp"

namespace raystroke {

struct BatchOptions {
  double near = 0;
  double far = std::numeric_limits<double>::infinity();
  Side side = Side::Both;
  Filter filter;
  /// Unless empty, these get each hit's object, or -1, and its normal as `dimensions` numbers, or zeros.
  std::span<std::int32_t> objects;
  std::span<double> normals;
};

/// Where a ray meets any kind of World.
struct WorldHit {
  double t;
  Vec3 point;
  /// Of a triangle's front, or out of a box.
  Vec3 normal;
  /// The triangle or box, and in a Scene the object that has it.
  std::int32_t index;
  std::int32_t object = -1;
};

/// What a Mesh, a BoxSet, a Terrain and a Scene have in common. Queries change nothing, so threads may share
/// one.
class World {
 public:
  enum class Kind : std::uint8_t { Mesh, BoxSet, Terrain, Scene };

  virtual ~World() = default;

  Kind kind() const { return kind_; }
  int dimensions() const { return dimensions_; }

  /// `rays` holds origin, then direction, for each item of `t` and `index`. A miss is infinity and -1.
  Failure raycastMany(FloatSpan rays, std::span<double> t, std::span<std::int32_t> index,
                      const BatchOptions& options = {}) const;
  /// Writes 1 for each ray that hits anything, and 0 for the others.
  Failure occludedMany(FloatSpan rays, std::span<std::uint8_t> occluded,
                       const BatchOptions& options = {}) const;

 protected:
  enum class Find : std::uint8_t { Nearest, Any };
  static constexpr std::size_t blockSize = 128;

  explicit World(Kind kind, int dimensions = 3) : kind_(kind), dimensions_(dimensions) {}
  World(const World&) = default;
  World(World&&) = default;
  World& operator=(const World&) = default;
  World& operator=(World&&) = default;

  /// Casts up to blockSize checked rays, which share near and far. `t` and `index` arrive filled with misses.
  virtual void cast(std::span<const Ray> rays, Side side, Find find, double* t,
                    std::int32_t* index) const = 0;

 private:
  Failure castBatch(FloatSpan rays, std::size_t count, const BatchOptions& options, double* t,
                    std::int32_t* index, std::uint8_t* occluded) const;

  Kind kind_;
  int dimensions_;
};

/// A World of triangles.
class Surface : public World {
 public:
  Result<std::optional<MeshHit>> raycast(const Ray& ray, Side side = Side::Both,
                                         const Filter& filter = {}) const;

 protected:
  using World::World;

  /// The ray has been checked.
  virtual std::optional<MeshHit> nearestHit(const Ray& ray, Side side, const Filter& filter) const = 0;
};

}  // namespace raystroke
