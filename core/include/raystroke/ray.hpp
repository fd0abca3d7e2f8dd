#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "raystroke/result.hpp"
#include "raystroke/vec.hpp"

namespace raystroke {

/// The points origin + t * direction for near <= t <= far. The direction need not be unit length.
struct Ray {
  Vec3 origin, direction;
  double near = 0;
  double far = std::numeric_limits<double>::infinity();
};

/// The front of a triangle is the side from which a, b, c wind counter-clockwise.
enum class Side : std::uint8_t { Both, Front, Back };

struct Triangle {
  Vec3 a, b, c;
};

/// point = (1 - u - v) a + u b + v c.
struct TriangleHit {
  double t, u, v;
  Vec3 point;
  /// The unit normal of the front, whichever side was hit.
  Vec3 normal;
  bool frontFace;
};

struct MeshHit : TriangleHit {
  std::uint32_t triangle;
};

struct BoxHit {
  /// From inside, tEnter is the ray's `near`. `far` does not cut tExit short.
  double tEnter, tExit;
  bool inside;
  /// Points out of the face entered or, from inside, the face left.
  Vec3 normal;
};

/// Edges and corners belong to the triangle. A ray in its plane misses, as does any ray if it has no area.
Result<std::optional<TriangleHit>> intersectTriangle(const Ray& ray, const Triangle& triangle,
                                                     Side side = Side::Both);

/// The box is closed and may be flat.
Result<std::optional<BoxHit>> intersectBox(const Ray& ray, const Box& box);

}  // namespace raystroke
