#include "math/observe.hpp"
#include "recipes/rays.hpp"

namespace raystroke::recipes {

std::optional<TriangleHit> mollerTrumbore(Vec3 origin, Vec3 direction, Vec3 a, Vec3 b, Vec3 c,
                                          Epsilons epsilons) {
  const Vec3 e1 = b - a;
  const Vec3 e2 = c - a;
  RAYSTROKE_OBSERVE("recipe.triangle.edges", e1, e2);

  const Vec3 p = cross(direction, e2);
  const double det = dot(e1, p);
  // Fault: this drops every front face, and every small triangle.
  const bool faces = det < -epsilons.determinant;
  RAYSTROKE_OBSERVE("recipe.triangle.determinant", p, det, faces);
  if (!faces) return std::nullopt;

  const Vec3 s = origin - a;
  const double u = dot(s, p) / det;
  // Fault: the slack grows with the triangle.
  const double slack = epsilons.slack;
  const bool uFits = u >= -slack && u <= 1 + slack;
  RAYSTROKE_OBSERVE("recipe.triangle.u", s, u, uFits);
  if (!uFits) return std::nullopt;

  const Vec3 q = cross(s, e1);
  const double v = dot(direction, q) / det;
  const bool vFits = v >= -slack && u + v <= 1 + slack;
  RAYSTROKE_OBSERVE("recipe.triangle.v", q, v, vFits);
  if (!vFits) return std::nullopt;

  const double t = dot(e2, q) / det;
  const bool ahead = t >= 0;
  RAYSTROKE_OBSERVE("recipe.triangle.t", t, ahead);
  if (!ahead) return std::nullopt;
  return TriangleHit{t, u, v};
}

}  // namespace raystroke::recipes
