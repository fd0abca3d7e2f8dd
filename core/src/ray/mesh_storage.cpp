// A mesh keeps its vertices exactly, and where there is room also rounded to float32, leaf by leaf, for
// speed. When rounding changes nothing, that copy is the only one.

#include "raystroke/detail/mesh_storage.hpp"
#include "math/vec3.hpp"
#include "ray/checks.hpp"
#include "ray/extent.hpp"

namespace raystroke::ray {

namespace {

constexpr std::uint64_t maxBytesPerTriangle = 100;
/// A mesh this small may keep both copies, whatever it costs per triangle.
constexpr std::uint64_t negligibleBytes = 4096;

Vec3 vertex(FloatSpan positions, std::size_t index) {
  return {positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]};
}

template <class RoundedCorner>
void fill(MeshStorage::LeafCorners& corners, const Bvh::Leaf& leaf, RoundedCorner roundedCorner) {
  for (int lane = 0; lane < 4; ++lane) {
    const std::int32_t triangle = leaf.primitives[lane];
    for (int corner = 0; corner < 3; ++corner) {
      const simd::F32x4 point = triangle < 0 ? simd::splat(NAN) : roundedCorner(3 * triangle + corner);
      for (int axis = 0; axis < 3; ++axis) corners.at[corner][axis][lane] = point[axis];
    }
  }
}

}  // namespace

Failure MeshStorage::place(FloatSpan positions) {
  const Result<Box> bounds = checkedBounds(positions, 3, "positions");
  if (!bounds) return bounds.error();
  const Bvh::Frame frame = Bvh::Frame::around(*bounds);

  Array<simd::F32x4> points(vertexCount_);
  bool lossless = true;
  for (std::size_t index = 0; index < vertexCount_; ++index) {
    const Vec3 exact = vertex(positions, index);
    const simd::F32x4 point = rounded(frame.toLocal(exact));
    points[index] = point;
    lossless &= frame.toWorld({point[0], point[1], point[2]}) == exact;
  }
  const auto roundedCorner = [&](std::size_t corner) { return points[vertexAt(corner)]; };

  Array<Bvh::Item> items(triangleCount_);
  for (std::size_t triangle = 0; triangle < triangleCount_; ++triangle) {
    Extent extent;
    for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
      extent.add({roundedCorner(corner), roundedCorner(corner)});
    }
    items[triangle] = extent.toItem(triangle);
  }
  const bool fresh = tree_.nodes().empty();
  if (fresh) {
    tree_.build(frame, items);
    items = {};
  }

  const std::size_t leafCount = tree_.leaves().size();
  const std::size_t cornerCount = 3 * triangleCount_;
  const bool perCorner = cornerCount <= vertexCount_;
  const std::size_t exactCount = perCorner ? cornerCount : vertexCount_;
  Array<Vec3> vertices(lossless ? 0 : exactCount);
  const std::uint64_t bytes = std::uint64_t(leafCount) * sizeof(LeafCorners) + tree_.bytes() +
                              indices_.size() * sizeof(std::uint32_t) + vertices.size() * sizeof(Vec3);
  const bool room = bytes + 1024 <= maxBytesPerTriangle * triangleCount_ || bytes <= negligibleBytes;
  if (lossless || room) {
    corners_.resize(leafCount);
  } else {
    corners_ = {};
  }

  // Nothing fails from here on.
  if (!fresh) tree_.refit(frame, items);
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    vertices[index] = vertex(positions, perCorner ? vertexAt(index) : index);
  }
  for (std::size_t leaf = 0; leaf < corners_.size(); ++leaf)
    fill(corners_[leaf], tree_.leaves()[leaf], roundedCorner);
  vertices_ = std::move(vertices);
  bounds_ = *bounds;
  singlePrecision_ = positions.single();
  return std::nullopt;
}

Triangle MeshStorage::triangle(std::uint32_t leaf, int lane) const {
  if (vertices_.empty()) {
    const auto corner = [&](const float (&at)[3][4]) {
      return tree_.frame().toWorld({at[0][lane], at[1][lane], at[2][lane]});
    };
    const auto& at = corners_[leaf].at;
    return {corner(at[0]), corner(at[1]), corner(at[2])};
  }
  const std::size_t first = 3 * tree_.leaves()[leaf].primitives[lane];
  return {exactCorner(first), exactCorner(first + 1), exactCorner(first + 2)};
}

const MeshStorage::LeafCorners& MeshStorage::gatherCorners(std::uint32_t leaf, LeafCorners& scratch) const {
  fill(scratch, tree_.leaves()[leaf],
       [&](std::size_t corner) { return rounded(tree_.frame().toLocal(exactCorner(corner))); });
  return scratch;
}

}  // namespace raystroke::ray
