#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/bvh.hpp"
#include "raystroke/world.hpp"

namespace raystroke {

struct ClosestPoint {
  Vec3 point;
  double distance;
  std::uint32_t triangle;
};

enum class Up : std::uint8_t { Z, Y };

/// Triangles in a tree. Each query answers as a loop over all of them would; ties go to the lowest index.
class Mesh final : public Surface {
 public:
  /// A leaf's triangles in the tree's frame, rounded to nearest, as [corner][axis][lane]. Unused lanes are
  /// NaN.
  struct alignas(16) LeafCorners {
    float at[3][3][4];
  };

  /// x, y, z per vertex. Without indices, each three vertices are a triangle. The input is copied.
  static Result<Mesh> create(FloatSpan positions,
                             std::optional<std::span<const std::uint32_t>> indices = std::nullopt);

  /// Sorted by t. Triangles that meet the ray at one point of their edges count once.
  Result<Array<MeshHit>> raycastAll(const Ray& ray, Side side = Side::Both) const;
  /// The highest surface over (x, y), or over (x, z) with Up::Y.
  Result<std::optional<double>> heightAt(double a, double b, Up up = Up::Z) const;
  /// Empty for an empty mesh.
  Result<std::optional<ClosestPoint>> closestPoint(Vec3 point) const;
  /// By the even-odd rule, so winding does not matter. The surface counts as inside.
  Result<bool> contains(Vec3 point) const;
  /// Moves the vertices and keeps the tree's shape. After a failure the mesh is as it was.
  Failure refit(FloatSpan positions);

  /// Holds every vertex; all zero for an empty mesh.
  const Box& bounds() const { return bounds_; }
  /// Whether the coordinates were last given as floats.
  bool singlePrecision() const { return singlePrecision_; }
  [[gnu::always_inline]] const Bvh& tree() const { return tree_; }
  /// The triangle tree().leaves()[leaf].primitives[lane], exactly as it was given.
  Triangle triangle(std::uint32_t leaf, int lane) const;
  /// By leaf; empty where the mesh keeps no rounded copy.
  std::span<const LeafCorners> storedCorners() const { return corners_; }
  /// Fills and returns `spare` where the mesh keeps no rounded copy.
  [[gnu::always_inline]] const LeafCorners& corners(std::uint32_t leaf, LeafCorners& spare) const {
    return corners_.size() != 0 ? corners_[leaf] : gatherCorners(leaf, spare);
  }

 private:
  Mesh() : Surface(Kind::Mesh) {}

  void cast(std::span<const Ray> rays, Side side, Find find, double* t, std::int32_t* index) const override;
  std::optional<MeshHit> nearestHit(const Ray& ray, Side side) const override;
  Failure place(FloatSpan positions);
  [[gnu::always_inline]] std::size_t vertexAt(std::size_t corner) const {
    return indices_.size() != 0 ? indices_[corner] : corner;
  }
  [[gnu::always_inline]] const Vec3& exactCorner(std::size_t corner) const {
    return vertices_[vertices_.size() == 3 * triangleCount_ ? corner : indices_[corner]];
  }
  const LeafCorners& gatherCorners(std::uint32_t leaf, LeafCorners& spare) const;

  Bvh tree_;
  Box bounds_{};
  bool singlePrecision_ = false;
  std::size_t triangleCount_ = 0, vertexCount_ = 0;
  /// Empty where corner i is vertex i.
  Array<std::uint32_t> indices_;
  /// Empty where it would take the mesh past 100 bytes a triangle.
  Array<LeafCorners> corners_;
  /// Empty where corners_ holds every coordinate exactly. One per corner, where that is no more than one per
  /// vertex.
  Array<Vec3> vertices_;
};

}  // namespace raystroke
