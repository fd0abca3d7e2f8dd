#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "raystroke/array.hpp"
#include "raystroke/bvh.hpp"
#include "raystroke/detail/mesh_storage.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

struct ClosestPoint {
  Vec3 point;
  double distance;
  std::uint32_t triangle;
};

enum class Up : std::uint8_t { Z, Y };

/// Triangles in a tree. Each query answers as a loop over all of them would; ties go to a front face, and
/// then to the lowest index.
class Mesh final : public Surface, public ray::MeshStorage {
 public:
  /// x, y, z per vertex. Without indices, each three vertices are a triangle. The input is copied.
  static Result<Mesh> create(FloatSpan positions,
                             std::optional<std::span<const std::uint32_t>> indices = std::nullopt);
  template <detail::RangeOf<Vec3> Points>
  static Result<Mesh> create(const Points& positions,
                             std::optional<std::span<const std::uint32_t>> indices = std::nullopt) {
    return create(detail::coordsOf(positions), indices);
  }
  template <detail::RangeOf<Vec3, float, double> Positions,
            detail::RangeOf<std::uint16_t, int, std::size_t> Indices>
    requires(!detail::RangeOf<Indices, std::uint32_t>)
  static Result<Mesh> create(const Positions& positions, const Indices& indices) {
    Array<std::uint32_t> converted;
    converted.reserve(std::size(indices));
    for (const auto index : indices) {
      // An index that does not fit must be reported as out of range, and not wrap round.
      converted.push_back(std::in_range<std::uint32_t>(index) ? static_cast<std::uint32_t>(index)
                                                              : UINT32_MAX);
    }
    return create(positions, std::span<const std::uint32_t>(converted));
  }

  /// Sorted by t. Triangles that meet the ray at one point of their edges count once.
  Result<Array<MeshHit>> raycastAll(const Ray& ray, Side side = Side::Both, const Filter& filter = {}) const;
  /// The highest surface over (x, y), or over (x, z) with Up::Y.
  Result<std::optional<double>> heightAt(double a, double b, Up up = Up::Z) const;
  /// Empty for an empty mesh.
  Result<std::optional<ClosestPoint>> closestPoint(Vec3 point) const;
  /// By the even-odd rule, so winding does not matter. The surface counts as inside.
  Result<bool> contains(Vec3 point) const;
  /// Moves the vertices and keeps the tree's shape. After a failure the mesh is as it was.
  Failure refit(FloatSpan positions);
  template <detail::RangeOf<Vec3> Points>
  Failure refit(const Points& positions) {
    return refit(detail::coordsOf(positions));
  }

  /// Holds every vertex; all zero for an empty mesh.
  const Box& bounds() const { return bounds_; }
  /// Whether the coordinates were last given as floats.
  bool singlePrecision() const { return singlePrecision_; }

 private:
  Mesh() : Surface(Kind::Mesh) {}

  void cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const override;
  std::optional<MeshHit> nearestHit(const Ray& ray, Side side, const Filter& filter) const override;
};

}  // namespace raystroke
