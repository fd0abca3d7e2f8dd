#include "sweep/patch.hpp"

#include <optional>

#include "math/sort.hpp"
#include "sweep/pair.hpp"

namespace raystroke::detail::sweep {

namespace {

double distanceToSegment(const Vec3& point, const Vec3& start, const Vec3& end) {
  const Vec3 along = normalize(end - start);
  const double place = min(max(dot(point - start, along), 0), dot(end - start, along));
  return length(point - start - along * place);
}

/// Andrew's monotone chain (1979).
Array<Vec3> convexHull(Array<Vec3>& points, const Vec3& normal) {
  // Sort along an oblique direction, so that the ends of an axis-aligned side are not ordered by rounding.
  const Vec3 side = anyPerpendicular(normal);
  const Vec3 across = side + cross(normal, side) * 0.3719;
  const Vec3 origin = points[0];
  math::stableSort(points.data(), points.size(), [&](const Vec3& a, const Vec3& b) {
    return dot(a - origin, across) < dot(b - origin, across);
  });

  Array<Vec3> hull;
  const std::size_t last = points.size() - 1;
  for (std::size_t step = 0, kept = 1; step <= 2 * last; ++step) {
    const Vec3 point = points[step <= last ? step : 2 * last - step];
    while (hull.size() > kept &&
           dot(cross(hull.back() - hull[hull.size() - 2], point - hull.back()), normal) <= 0) {
      hull.pop_back();
    }
    hull.push_back(point);
    if (step == last) kept = hull.size();
  }
  hull.pop_back();
  return hull;
}

/// The vertex, edge or face of a core that is farthest along `outward`, as seen along `normal`.
Array<Vec3> supportFeature(const Body& body, const Vec3& outward, const Vec3& normal, double slack) {
  const double farthest = dot(body.support(outward), outward);
  Array<Vec3> feature;
  for (std::size_t index = body.vertexCount(); index-- > 0;) {
    const Vec3 vertex = body.vertex(index);
    if (farthest - dot(vertex, outward) <= slack) feature.push_back(body.center + vertex);
  }
  if (feature.empty()) feature.push_back(body.center + body.support(outward));
  reduceToHull(feature, normal, slack);
  return feature;
}

/// One step of Sutherland and Hodgman (1974). Where nothing would be left, keeps the nearest corner.
void clip(Array<Vec3>& polygon, const Vec3& origin, const Vec3& outward, double slack) {
  Array<Vec3> kept;
  Vec3 nearest = polygon[0];
  Vec3 previous = polygon.back();
  for (const Vec3& point : polygon) {
    const double before = dot(previous - origin, outward);
    const double now = dot(point - origin, outward);
    if (min(before, now) < -slack && max(before, now) > slack) {
      kept.push_back(previous + (point - previous) * (before / (before - now)));
    }
    if (now <= slack) kept.push_back(point);
    if (dot(point - nearest, outward) < 0) nearest = point;
    previous = point;
  }
  if (kept.empty()) kept.push_back(nearest);
  polygon = std::move(kept);
}

/// The ends of the edge of a box's core that is farthest along `outward`, or twice its farthest vertex.
struct Tip {
  Vec3 start, end;
  /// 0 for a vertex, 1 for an edge, and more for a face, of which `start` is then a corner.
  int dimensions;
};

Tip tipOf(const Body& box, const Vec3& outward, double slack) {
  const Vec3 local = box.toLocal(outward);
  Vec3 start{};
  Vec3 end{};
  int dimensions = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double half = box.half[axis];
    const int spans = int(2 * half * std::abs(local[axis]) <= slack) & int(half > 0);
    start[axis] = std::copysign(half, local[axis]);
    end[axis] = start[axis] * (1 - 2 * spans);
    dimensions += spans;
  }
  return {box.center + box.toWorld(start), box.center + box.toWorld(end), dimensions};
}

/// Boxes in general position, and round ends, touch at one point, which takes no clipping to find.
std::optional<Vec3> singleContact(const Body& a, const Body& b, const Vec3& normal, double slack) {
  if (!a.isBox()) return std::nullopt;
  const Tip ofA = tipOf(a, -normal, slack);
  const Vec3 onSurface = ofA.start - normal * a.radius;
  const auto projected = [&](const Vec3& point) { return point + normal * dot(onSurface - point, normal); };
  if (ofA.dimensions == 0) return projected(ofA.start);
  if (!b.isBox()) return std::nullopt;
  const Tip ofB = tipOf(b, normal, slack);
  if (ofB.dimensions == 0) return projected(ofB.start);
  if (ofA.dimensions + ofB.dimensions > 2) return std::nullopt;

  // Two edges, if each has its ends clearly on both sides of the other. The heights are times a length.
  const Vec3 alongA = ofA.end - ofA.start;
  const Vec3 alongB = ofB.end - ofB.start;
  const double crossing = dot(cross(alongA, alongB), normal);
  const double heightOfA = dot(cross(ofB.start - ofA.start, alongB), normal);
  const double heightOfB = dot(cross(ofB.start - ofA.start, alongA), normal);
  const auto straddles = [&](double height, const Vec3& other) {
    return std::abs(2 * height - crossing) < std::abs(crossing) - 0x1p20 * slack * norm1(other);
  };
  if (!straddles(heightOfA, alongB) || !straddles(heightOfB, alongA)) return std::nullopt;
  return projected(ofA.start + alongA * (heightOfA / crossing));
}

}  // namespace

Array<Vec3> alignedPatch(const Box& a, const Box& b, const Vec3& normal, double slack) {
  const int axis = std::abs(normal.x) > 0.5 ? 0 : std::abs(normal.y) > 0.5 ? 1 : 2;
  const bool upward = normal[axis] > 0;
  const int first = (axis + (upward ? 1 : 2)) % 3;
  const int second = 3 - axis - first;
  Vec3 corner = max(a.min, b.min);
  const Vec3 low = corner;
  const Vec3 high = min(a.max, b.max);
  const bool wide = high[first] - low[first] > slack;
  const bool tall = high[second] - low[second] > slack;

  Array<Vec3> patch(std::size_t(1) << (int(wide) + int(tall)));
  corner[axis] = upward ? b.max[axis] : b.min[axis];
  patch[0] = corner;
  if (wide) {
    corner[first] = high[first];
    patch[1] = corner;
  }
  if (tall) {
    corner[second] = high[second];
    patch[wide ? 2 : 1] = corner;
  }
  if (wide && tall) {
    corner[first] = low[first];
    patch[3] = corner;
  }
  return patch;
}

void reduceToHull(Array<Vec3>& points, const Vec3& normal, double slack) {
  if (points.size() > 2) points = convexHull(points, normal);
  for (std::size_t index = points.size(); index-- > 0 && points.size() > 1;) {
    const std::size_t count = points.size();
    const Vec3& previous = points[(index + count - 1) % count];
    const Vec3& next = points[(index + 1) % count];
    if (distanceToSegment(points[index], previous, next) > slack) continue;
    for (std::size_t later = index + 1; later < count; ++later) points[later - 1] = points[later];
    points.pop_back();
  }
}

Array<Vec3> contactPatch(const Body& a, const Body& b, const Vec3& normal, double slack) {
  if (a.core == Body::Core::Aligned && b.core == Body::Core::Aligned && norm1(normal) == 1) {
    return alignedPatch(a.bounds, b.bounds, normal, slack);
  }
  if (const std::optional<Vec3> point = singleContact(a, b, normal, slack)) return Array<Vec3>(1, *point);
  Array<Vec3> patch = supportFeature(a, -normal, normal, slack);
  const Vec3 onSurface = patch[0] - normal * a.radius;
  Array<Vec3> window;
  if (patch.size() > 1) {
    window = supportFeature(b.extendedBelow(a), normal, normal, slack);
    if (window.size() < patch.size()) std::swap(window, patch);
  }

  for (std::size_t index = 0; index < window.size() && patch.size() > 1; ++index) {
    const Vec3 along = normalize(window[(index + 1) % window.size()] - window[index]);
    clip(patch, window[index], cross(along, normal), slack);
    if (window.size() == 2) clip(patch, window[index], -along, slack);
  }
  for (Vec3& point : patch) point = point + normal * dot(onSurface - point, normal);
  reduceToHull(patch, normal, slack);
  return patch;
}

Vec3 meanOf(const Array<Vec3>& points) {
  Vec3 sum{};
  for (const Vec3& point : points) sum = sum + (point - points[0]);
  return points[0] + sum / double(points.size());
}

}  // namespace raystroke::detail::sweep
