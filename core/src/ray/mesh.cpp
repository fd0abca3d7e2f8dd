#include "raystroke/mesh.hpp"

#include "math/checks.hpp"
#include "math/vec3.hpp"
#include "ray/checks.hpp"

namespace raystroke {

Result<Mesh> Mesh::create(FloatSpan positions, std::optional<std::span<const std::uint32_t>> indices) {
  const std::size_t vertices = positions.size() / 3;
  const std::size_t corners = indices ? indices->size() : vertices;
  if (positions.size() % 3 != 0) return invalidInput("positions", "does not hold whole vertices");
  if (corners % 3 != 0)
    return invalidInput(indices ? "indices" : "positions", "does not hold whole triangles");
  if (corners / 3 > limits::primitives)
    return limitExceeded("the mesh", "has more than 30 million triangles");

  Mesh mesh;
  mesh.vertexCount_ = vertices;
  mesh.triangleCount_ = corners / 3;
  if (indices) {
    bool inOrder = true;
    for (std::size_t corner = 0; corner < corners; ++corner) {
      if ((*indices)[corner] >= vertices)
        return invalidInput("indices", "is out of range: there is no such vertex", corner);
      inOrder &= (*indices)[corner] == corner;
    }
    if (!inOrder) {
      mesh.indices_.reserve(corners);
      mesh.indices_.append(*indices);
    }
  }
  if (auto failure = mesh.place(positions)) return *failure;
  return mesh;
}

Failure Mesh::refit(FloatSpan positions) {
  if (positions.size() != 3 * vertexCount_)
    return invalidInput("positions", "differs in length from the mesh's own");
  return place(positions);
}

Result<std::optional<double>> Mesh::heightAt(double a, double b, Up up) const {
  if (!math::inRange(a)) return math::outOfRange(a, "a");
  if (!math::inRange(b)) return math::outOfRange(b, "b");
  const Ray down =
      up == Up::Z ? Ray{{a, b, bounds_.max.z}, {0, 0, -1}} : Ray{{a, bounds_.max.y, b}, {0, -1, 0}};
  const auto hit = nearestHit(down, Side::Both, {});
  return hit ? std::optional(up == Up::Z ? hit->point.z : hit->point.y) : std::nullopt;
}

}  // namespace raystroke
