#include "ray/triangle.hpp"

#include <cmath>

#include "math/observe.hpp"
#include "math/vec3.hpp"
#include "ray/exact_volume.hpp"

namespace raystroke::ray {

namespace {

/// u, v, w and t, each times the determinant.
struct Scaled {
  double u, v, w, t;
};

/// Replaces the weights that are within `errorBound` of zero by exact ones. False if the ray passes outside.
bool refineWeights(Scaled& scaled, const Ray& ray, const Triangle& triangle, double errorBound) {
  const Vec3* const corners[] = {&triangle.a, &triangle.b, &triangle.c, &triangle.a};
  double* const weights[] = {&scaled.v, &scaled.w, &scaled.u};
  bool positive = false, negative = false;
  for (int edge = 0; edge < 3; ++edge) {
    double& weight = *weights[edge];
    if (std::abs(weight) <= errorBound) {
      weight =
          exactVolume({*corners[edge + 1], ray.origin}, {*corners[edge], ray.origin}, {ray.direction, {}});
    }
    positive |= weight > 0;
    negative |= weight < 0;
    if (positive && negative) return false;
  }
  return positive || negative;
}

}  // namespace

std::optional<Intersection> intersectWatertight(const Ray& ray, const Triangle& triangle, Side side) {
  const auto& [a, b, c] = triangle;
  const Vec3 edge1 = b - a;
  const Vec3 edge2 = c - a;
  RAYSTROKE_OBSERVE("triangle.edges", edge1, edge2);

  const Vec3 p = cross(ray.direction, edge2);
  double determinant = dot(edge1, p);
  RAYSTROKE_OBSERVE("triangle.determinant", determinant, p);

  // Dividing by the determinant can wait: only signs decide whether the ray is inside.
  Scaled scaled;
  const Vec3 s = ray.origin - a;
  scaled.u = dot(s, p);
  RAYSTROKE_OBSERVE("triangle.u", scaled.u / determinant, s);

  const Vec3 q = cross(s, edge1);
  scaled.v = dot(ray.direction, q);
  scaled.w = determinant - scaled.u - scaled.v;
  RAYSTROKE_OBSERVE("triangle.v", scaled.v / determinant, q);

  // Rounding has moved no weight by more than `errorBound`.
  const double size = math::norm1(edge1) + math::norm1(edge2);
  const double distance = math::norm1(s);
  const double spread = size * math::norm1(ray.direction);
  const double errorBound = 0x1p-49 * spread * (size + distance);
  const bool positive = (scaled.u > errorBound) | (scaled.v > errorBound) | (scaled.w > errorBound);
  const bool negative = (scaled.u < -errorBound) | (scaled.v < -errorBound) | (scaled.w < -errorBound);
  RAYSTROKE_OBSERVE("triangle.signs", positive && negative, errorBound / std::abs(determinant), errorBound);
  if (positive && negative) return std::nullopt;

  // A sliver, or a triangle seen almost edge on, leaves too few good digits in any weight; more so from afar.
  const double thin = math::min(0x1p-24 * (size + distance), 0x1p-10 * size + 0x1p-40 * distance);
  const bool grazing = std::abs(determinant) <= spread * thin;
  const bool close =
      math::min(math::min(std::abs(scaled.u), std::abs(scaled.v)), std::abs(scaled.w)) <= errorBound;
  bool onEdge = false;
  double total = determinant;
  if (close || grazing) [[unlikely]] {
    const bool inside = refineWeights(scaled, ray, triangle, grazing ? HUGE_VAL : errorBound);
    RAYSTROKE_OBSERVE("triangle.exact", inside);
    if (!inside) return std::nullopt;
    onEdge = scaled.u == 0 || scaled.v == 0 || scaled.w == 0;
    // The triangles round an edge must agree on t to the last digits, so that it can be counted once.
    if (onEdge && !grazing) determinant = exactVolume({b, a}, {ray.direction, {}}, {c, a});
    total = scaled.u + scaled.v + scaled.w;
    if (grazing) determinant = total;
  }

  const bool frontFace = determinant > 0;
  RAYSTROKE_OBSERVE("triangle.facing", frontFace);
  if (side == (frontFace ? Side::Back : Side::Front)) return std::nullopt;

  scaled.t = dot(edge2, q);
  if (onEdge || grazing || std::abs(scaled.t) < 0x1p-49 * size * size * distance) [[unlikely]] {
    scaled.t = exactVolume({c, a}, {ray.origin, a}, {b, a});
    RAYSTROKE_OBSERVE("branch");
  }
  const double t = scaled.t / determinant + 0.0;  // Adding zero turns -0 into 0.
  RAYSTROKE_OBSERVE("triangle.t", t);
  if (!(t >= ray.near && t <= ray.far)) return std::nullopt;
  return Intersection{t, scaled.u / total + 0.0, scaled.v / total + 0.0, frontFace, onEdge};
}

}  // namespace raystroke::ray
