#include "raystroke/frustum.hpp"

#include <bit>

#include "math/checks.hpp"
#include "math/simd.hpp"
#include "math/vec3.hpp"
#include "ray/any_world.hpp"
#include "ray/convex_region.hpp"
#include "ray/index_sort.hpp"
#include "raystroke/box_set.hpp"
#include "raystroke/mesh.hpp"
#include "raystroke/terrain.hpp"

namespace raystroke {

namespace {

using ray::ConvexRegion;
using Planes = ConvexRegion::Planes;

/// Each search returns false where it stopped at the first thing found.
class FrustumSearch {
 public:
  /// Without `found`, it stops at the first.
  FrustumSearch(const World& world, const ConvexRegion& region, const Filter& filter,
                Array<std::uint32_t>* found)
      : world_(world), region_(region), filter_(filter), found_(found) {}

  bool run() {
    const Planes planes = region_.allPlanes();
    switch (world_.kind()) {
      case World::Kind::Mesh:
        return searchNode(static_cast<const Mesh&>(world_).tree(), 0, planes);
      case World::Kind::BoxSet:
        return searchNode(static_cast<const BoxSet&>(world_).tree(), 0, planes);
      case World::Kind::Scene:
        return searchNode(static_cast<const Scene&>(world_).tree(), 0, planes);
      case World::Kind::Terrain:
        break;
    }
    const Grid& grid = static_cast<const Terrain&>(world_).grid();
    return searchCells({0, 0, grid.columns - 1, grid.rows - 1}, planes);
  }

 private:
  struct Cells {
    int column, row, columns, rows;
  };

  bool add(std::uint32_t index) {
    if (filter_.ignores(index)) return true;
    if (found_ != nullptr) found_->push_back(index);
    return found_ != nullptr;
  }

  void addAll(std::span<const Bvh::Leaf> leaves) {
    std::uint32_t* end = found_->extend(4 * leaves.size());
    for (const Bvh::Leaf& leaf : leaves) {
      const auto primitives = simd::load<simd::I32x4>(leaf.primitives);
      simd::store(end, primitives);
      end += std::popcount(simd::bits(primitives >= 0));
    }
    found_->resize(end - found_->data());
  }

  bool searchNode(const Bvh& tree, Bvh::Child index, Planes planes) {
    const Bvh::Node& node = tree.nodes()[index];
    for (int lane = 0; lane < 4; ++lane) {
      const Bvh::Child child = node.children[lane];
      Planes left = planes;
      if (child == 0 || (left != 0 && !region_.mayMeet(tree.childBox(node, lane), left))) continue;
      if (left == 0 && found_ != nullptr && filter_.ignore.empty() && world_.kind() != World::Kind::Scene) {
        addAll(tree.leavesUnder(child));
        continue;
      }
      if (!(child > 0 ? searchNode(tree, child, left) : searchLeaf(tree, ~child, left))) return false;
    }
    return true;
  }

  bool searchLeaf(const Bvh& tree, std::uint32_t leaf, Planes planes) {
    for (int lane = 0; lane < 4; ++lane) {
      std::int32_t index = tree.leaves()[leaf].primitives[lane];
      if (index < 0) break;
      bool meets = planes == 0;
      if (world_.kind() == World::Kind::Scene) {
        const Scene::Object& object = static_cast<const Scene&>(world_).objects()[index];
        index = std::int32_t(object.id);
        meets = ray::admits(filter_, object) &&
                !FrustumSearch(*object.world, region_.within(object.placement), {}, nullptr).run();
      } else if (!meets && world_.kind() == World::Kind::Mesh) {
        meets = region_.meets(static_cast<const Mesh&>(world_).triangle(leaf, lane), planes);
      } else if (!meets) {
        meets = region_.meets(static_cast<const BoxSet&>(world_).boxes()[index], planes);
      }
      if (meets && !add(index)) return false;
    }
    return true;
  }

  bool searchCells(const Cells& cells, Planes planes) {
    const auto& terrain = static_cast<const Terrain&>(world_);
    const Grid& grid = terrain.grid();
    const auto cornerAt = [&](int column, int row, double z) {
      return Vec3{grid.origin.x + column * grid.spacing.x, grid.origin.y + row * grid.spacing.y, z};
    };
    const Box all = ray::boundsOf(terrain);
    // mayMeet() takes the corners in either order.
    const Box box{cornerAt(cells.column, cells.row, all.min.z),
                  cornerAt(cells.column + cells.columns, cells.row + cells.rows, all.max.z)};
    if (!region_.mayMeet(box, planes)) return true;
    if (cells.columns > 1 || cells.rows > 1) {
      Cells first = cells;
      Cells second = cells;
      if (cells.columns > cells.rows) {
        first.columns /= 2;
        second = {cells.column + first.columns, cells.row, cells.columns - first.columns, cells.rows};
      } else {
        first.rows /= 2;
        second = {cells.column, cells.row + first.rows, cells.columns, cells.rows - first.rows};
      }
      return searchCells(first, planes) && searchCells(second, planes);
    }
    for (const std::uint32_t half : {0, 1}) {
      const std::uint32_t index = 2 * (cells.row * (grid.columns - 1) + cells.column) + half;
      const auto [a, b, c] = terrain.triangle(index);
      if (!std::isnan(a.z + b.z + c.z) && region_.meets(Triangle{a, b, c}, planes) && !add(index))
        return false;
    }
    return true;
  }

  const World& world_;
  const ConvexRegion& region_;
  const Filter& filter_;
  Array<std::uint32_t>* found_;
};

Failure validate(const Frustum& frustum) {
  if (frustum.planes.size() > Frustum::maxPlanes) return limitExceeded("planes", "holds more than 32");
  for (std::size_t index = 0; index < frustum.planes.size(); ++index) {
    const auto& [normal, constant] = frustum.planes[index];
    if (!math::inRange(math::norm1(normal) / 3) || std::isnan(constant))
      return invalidInput("planes", "is not finite", index);
  }
  return std::nullopt;
}

}  // namespace

Result<Array<std::uint32_t>> overlapping(const World& world, const Frustum& frustum, const Filter& filter) {
  if (const Failure failure = validate(frustum)) return *failure;
  Array<std::uint32_t> found;
  FrustumSearch(world, ConvexRegion(frustum), filter, &found).run();
  ray::sortIndices(found);
  return found;
}

Result<bool> overlaps(const World& world, const Frustum& frustum, const Filter& filter) {
  if (const Failure failure = validate(frustum)) return *failure;
  return !FrustumSearch(world, ConvexRegion(frustum), filter, nullptr).run();
}

}  // namespace raystroke
