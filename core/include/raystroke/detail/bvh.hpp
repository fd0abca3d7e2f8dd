#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "raystroke/array.hpp"
#include "raystroke/vec.hpp"

namespace raystroke::ray {

struct Extent;
struct Group;

/// The tree that Mesh and BoxSet share: four boxes to a node, and up to four primitives to a leaf.
/// It only narrows a search, in float32 with every bound rounded outward. Answers come from the primitives.
class Bvh {
 public:
  /// Maps the primitives into [-1, 1]³, so that float32 is precise enough at any scale and offset.
  struct Frame {
    Vec3 origin{};
    /// A power of two, and its reciprocal.
    double scale = 1, unit = 1;

    /// Chosen so that float32 coordinates inside `bounds` stay exact.
    static Frame around(const Box& bounds);
    Vec3 toLocal(Vec3 point) const { return (point - origin) * scale; }
    Vec3 toWorld(Vec3 point) const { return point * unit + origin; }
  };

  /// A node's index, or the complement (~) of a leaf's.
  using Child = std::int32_t;

  /// Aligned so that it lies in two cache lines and not three.
  struct alignas(128) Node {
    /// In the frame, as [axis][min, max][child]. An unused child has min > max, and the value 0.
    float bounds[3][2][4];
    Child children[4];
  };

  /// Indices of triangles or boxes; unused places come last and hold -1.
  struct Leaf {
    std::int32_t primitives[4];
  };

  /// A primitive's box in the frame, rounded to nearest.
  struct alignas(16) Item {
    float min[3];
    std::int32_t primitive;
    float max[3];
    std::int32_t unused;
  };

  /// No leaf lies deeper than this, whatever the input.
  static constexpr int maxDepth = 48;

  /// Chooses the tree's shape by surface-area cost, and reorders `items`.
  void build(const Frame& frame, std::span<Item> items);
  /// Keeps the shape. Item i is primitive i's.
  void refit(const Frame& frame, std::span<const Item> items);

  const Frame& frame() const { return frame_; }
  /// The root is node 0, even in an empty tree. Children come after their parents.
  const Array<Node>& nodes() const { return nodes_; }
  const Array<Leaf>& leaves() const { return leaves_; }
  /// The leaves of a subtree lie together.
  std::span<const Leaf> leavesUnder(Child child) const;
  /// In world coordinates.
  Box childBox(const Node& node, int child) const {
    const auto corner = [&](int end) {
      return frame_.toWorld(
          {node.bounds[0][end][child], node.bounds[1][end][child], node.bounds[2][end][child]});
    };
    return {corner(0), corner(1)};
  }
  std::size_t bytes() const { return nodes_.size() * sizeof(Node) + leaves_.size() * sizeof(Leaf); }

 private:
  Child addNode(const Group& group, int level);
  Child addLeaf(const Group& group);
  Extent refitNode(Node& node, const Item* items);

  Frame frame_;
  Array<Node> nodes_;
  Array<Leaf> leaves_;
};

}  // namespace raystroke::ray
