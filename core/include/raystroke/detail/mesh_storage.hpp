#pragma once

#include <cstdint>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/detail/bvh.hpp"
#include "raystroke/float_span.hpp"
#include "raystroke/ray.hpp"

namespace raystroke::ray {

/// The tree and the vertices of a Mesh, as the ray and sweep queries read them.
class MeshStorage {
 public:
  /// A leaf's triangles in the tree's frame, rounded to nearest, as [corner][axis][lane]. Unused lanes are
  /// NaN.
  struct alignas(16) LeafCorners {
    float at[3][3][4];
  };

  const Bvh& tree() const { return tree_; }
  /// The triangle tree().leaves()[leaf].primitives[lane], exactly as it was given.
  Triangle triangle(std::uint32_t leaf, int lane) const;
  /// By leaf; empty where the mesh keeps no rounded copy.
  std::span<const LeafCorners> storedCorners() const { return corners_; }
  /// Fills and returns `scratch` where the mesh keeps no rounded copy.
  const LeafCorners& corners(std::uint32_t leaf, LeafCorners& scratch) const {
    return corners_.size() != 0 ? corners_[leaf] : gatherCorners(leaf, scratch);
  }

 protected:
  /// Stores the vertices, and builds the tree or refits it. After a failure nothing has changed.
  Failure place(FloatSpan positions);
  std::size_t vertexAt(std::size_t corner) const { return indices_.empty() ? corner : indices_[corner]; }
  const Vec3& exactCorner(std::size_t corner) const {
    const bool perCorner = vertices_.size() == 3 * triangleCount_;
    return vertices_[perCorner ? corner : indices_[corner]];
  }
  const LeafCorners& gatherCorners(std::uint32_t leaf, LeafCorners& scratch) const;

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

}  // namespace raystroke::ray
