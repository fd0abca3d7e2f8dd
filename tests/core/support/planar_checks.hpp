#pragma once

// Brute-force checks of polygons and triangles that share no code with the planar engine. Each returns what
// is wrong, or an empty string. The Catch2 tests and the fuzz targets both use them.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "raystroke/polygons.hpp"

namespace raystroke::test {

using Path = std::vector<Vec2>;

/// Owns what a Lines view points to.
struct Paths {
  std::vector<double> coords;
  std::vector<std::uint32_t> offsets{0};

  Paths(const std::vector<Path>& paths) {
    for (const Path& path : paths) {
      for (const Vec2 point : path) coords.insert(coords.end(), {point.x, point.y});
      offsets.push_back(std::uint32_t(coords.size() / 2));
    }
  }

  Lines view() const { return {coords, offsets}; }
};

/// Exact where the differences are, as they are between points of one grid.
inline int orientation(Vec2 a, Vec2 b, Vec2 c) {
  const Vec2 u = b - a, v = c - a;
  const double p = u.x * v.y, q = u.y * v.x;
  const double difference = p != q ? p - q : std::fma(u.x, v.y, -p) - std::fma(u.y, v.x, -q);
  return int(difference > 0) - int(difference < 0);
}

inline bool liesOn(Vec2 point, Vec2 a, Vec2 b) {
  return std::min(a.x, b.x) <= point.x && point.x <= std::max(a.x, b.x) && std::min(a.y, b.y) <= point.y &&
         point.y <= std::max(a.y, b.y) && orientation(a, b, point) == 0;
}

inline bool properlyCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return orientation(a, b, c) * orientation(a, b, d) < 0 && orientation(c, d, a) * orientation(c, d, b) < 0;
}

inline double distanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
  const double share = a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return length(point - a - (b - a) * share);
}

inline double distanceTo(const Lines& lines, Vec2 point) {
  double nearest = INFINITY;
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) {
      const std::size_t next = std::min(index + 1, lines.end(line) - 1);
      nearest = std::min(nearest, distanceToSegment(point, lines.point(index), lines.point(next)));
    }
  }
  return nearest;
}

inline int windingOf(const Lines& rings, std::size_t ring, Vec2 point) {
  int winding = 0;
  for (std::size_t index = rings.begin(ring); index < rings.end(ring); ++index) {
    const Vec2 a = rings.point(index),
               b = rings.point(index + 1 < rings.end(ring) ? index + 1 : rings.begin(ring));
    if (a.y <= point.y && point.y < b.y && orientation(a, b, point) > 0) ++winding;
    if (b.y <= point.y && point.y < a.y && orientation(a, b, point) < 0) --winding;
  }
  return winding;
}

/// How many of the polygons hold the point: inside the shell and inside no hole.
inline int coverage(const PolygonsView& polygons, Vec2 point) {
  int count = 0;
  for (std::size_t polygon = 0; polygon < polygons.polygonCount(); ++polygon) {
    const std::uint32_t shell = polygons.polygonOffsets[polygon], end = polygons.polygonOffsets[polygon + 1];
    bool inside = shell < end;
    for (auto ring = shell; inside && ring < end; ++ring) {
      inside = (windingOf(polygons.rings, ring, point) != 0) == (ring == shell);
    }
    count += inside;
  }
  return count;
}

inline Vec2 cornerOf(const Triangles& triangles, std::size_t index) {
  return triangles.position(triangles.indices[index]);
}

inline int coverage(const Triangles& triangles, Vec2 point) {
  int count = 0;
  point = point - triangles.origin;
  for (std::size_t index = 0; index < triangles.indices.size(); index += 3) {
    const Vec2 a = cornerOf(triangles, index), b = cornerOf(triangles, index + 1),
               c = cornerOf(triangles, index + 2);
    count += orientation(a, b, point) > 0 && orientation(b, c, point) > 0 && orientation(c, a, point) > 0;
  }
  return count;
}

inline double ringArea(const Lines& rings, std::size_t ring) {
  double sum = 0;
  for (std::size_t index = rings.begin(ring); index + 1 < rings.end(ring); ++index) {
    const Vec2 first = rings.point(rings.begin(ring));
    sum += cross(rings.point(index) - first, rings.point(index + 1) - first);
  }
  return sum / 2;
}

inline double area(const Polygons& polygons) {
  double sum = 0;
  for (std::size_t ring = 0; ring + 1 < polygons.ringOffsets.size(); ++ring)
    sum += ringArea(polygons.view().rings, ring);
  return sum;
}

inline double area(const Triangles& triangles) {
  double sum = 0;
  for (std::size_t index = 0; index < triangles.indices.size(); index += 3) {
    const Vec2 a = cornerOf(triangles, index);
    sum += cross(cornerOf(triangles, index + 1) - a, cornerOf(triangles, index + 2) - a);
  }
  return sum / 2;
}

struct CheckedEdge {
  Vec2 a, b;
  std::size_t ring, index;
};

/// Calls `visit` for each pair of edges whose boxes meet, until it reports something.
template <class Visit>
std::string forEachNearPair(std::vector<CheckedEdge> edges, Visit visit) {
  std::ranges::sort(edges, {}, [](const CheckedEdge& edge) { return std::min(edge.a.x, edge.b.x); });
  for (std::size_t first = 0; first < edges.size(); ++first) {
    const CheckedEdge& e = edges[first];
    for (std::size_t second = first + 1; second < edges.size(); ++second) {
      const CheckedEdge& f = edges[second];
      if (std::min(f.a.x, f.b.x) > std::max(e.a.x, e.b.x)) break;
      if (std::min(f.a.y, f.b.y) > std::max(e.a.y, e.b.y) || std::min(e.a.y, e.b.y) > std::max(f.a.y, f.b.y))
        continue;
      if (const char* problem = visit(e, f)) return problem;
    }
  }
  return "";
}

/// The OGC's rules for a MultiPolygon, and our windings.
inline std::string polygonProblem(const Polygons& polygons) {
  const Lines rings = polygons.view().rings;
  std::vector<CheckedEdge> edges;
  std::vector<std::size_t> owners;
  for (std::size_t polygon = 0; polygon + 1 < polygons.polygonOffsets.size(); ++polygon) {
    for (auto ring = polygons.polygonOffsets[polygon]; ring < polygons.polygonOffsets[polygon + 1]; ++ring) {
      owners.push_back(polygon);
      const std::size_t begin = rings.begin(ring), end = rings.end(ring);
      if (end - begin < 4 || rings.point(begin) != rings.point(end - 1)) return "a ring is not closed";
      if ((ringArea(rings, ring) > 0) != (ring == polygons.polygonOffsets[polygon]))
        return "a ring winds the wrong way";
      for (auto index = begin; index + 1 < end; ++index)
        edges.push_back({rings.point(index), rings.point(index + 1), ring, index});
    }
  }
  if (owners.size() != rings.lineCount()) return "a ring is in no polygon";

  std::map<std::tuple<std::size_t, double, double>, std::vector<std::size_t>> touches;
  std::string problem =
      forEachNearPair(edges, [&](const CheckedEdge& e, const CheckedEdge& f) -> const char* {
        if (properlyCross(e.a, e.b, f.a, f.b)) return "edges cross";
        Path common;
        for (const Vec2 point : {e.a, e.b, f.a, f.b}) {
          if (liesOn(point, e.a, e.b) && liesOn(point, f.a, f.b)) common.push_back(point);
        }
        if (common.empty()) return nullptr;
        if (std::ranges::count(common, common[0]) != std::ssize(common)) return "edges overlap";
        const std::size_t gap = std::max(e.index, f.index) - std::min(e.index, f.index);
        if (e.ring == f.ring)
          return gap == 1 || gap == rings.end(e.ring) - rings.begin(e.ring) - 2 ? nullptr
                                                                                : "a ring touches itself";
        if (owners[e.ring] != owners[f.ring]) return nullptr;
        auto& touching = touches[{owners[e.ring], common[0].x, common[0].y}];
        for (const std::size_t ring : {e.ring, f.ring}) {
          if (std::ranges::count(touching, ring) == 0) touching.push_back(ring);
        }
        return nullptr;
      });
  if (!problem.empty()) return problem;

  // Rings that touch in a cycle cut the inside in two.
  std::vector<std::size_t> groups(owners.size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const auto& [place, touching] : touches) {
    for (std::size_t item = 1; item < touching.size(); ++item) {
      const std::size_t into = groups[touching[0]], from = groups[touching[item]];
      if (into == from) return "an inside is not connected";
      std::ranges::replace(groups, from, into);
    }
  }

  // At a corner that touches nothing, the other rings must put a hole in its own polygon alone, and a shell
  // in none.
  for (std::size_t ring = 0; ring < owners.size(); ++ring) {
    const std::size_t shell = polygons.polygonOffsets[owners[ring]];
    for (std::size_t index = rings.begin(ring); index < rings.end(ring); ++index) {
      const Vec2 point = rings.point(index);
      if (std::ranges::any_of(edges, [&](auto& e) { return e.ring != ring && liesOn(point, e.a, e.b); }))
        continue;
      int own = 0, others = 0;
      for (std::size_t other = 0; other < owners.size(); ++other) {
        if (other != ring) (owners[other] == owners[ring] ? own : others) += windingOf(rings, other, point);
      }
      if (own != int(ring != shell) || others != 0) return "a ring lies in the wrong place";
      break;
    }
  }
  return "";
}

/// Triangles must wind counter-clockwise and meet edge to edge. Then, if the edges that have no partner
/// neither cross nor touch each other midway, there is no crack or T-junction, and no overlap short of whole
/// nesting.
inline std::string meshProblem(const Triangles& triangles, std::size_t range = 0) {
  std::map<std::array<double, 4>, int> directed;
  for (std::size_t index = triangles.ranges[range]; index < triangles.ranges[range + 1]; index += 3) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (triangles.indices[index + corner] >= triangles.vertexCount()) return "an index is out of range";
    }
    const Vec2 corners[] = {cornerOf(triangles, index), cornerOf(triangles, index + 1),
                            cornerOf(triangles, index + 2)};
    if (orientation(corners[0], corners[1], corners[2]) <= 0) return "a triangle is flat or clockwise";
    for (int corner = 0; corner < 3; ++corner) {
      const Vec2 a = corners[corner], b = corners[(corner + 1) % 3];
      if (++directed[{a.x, a.y, b.x, b.y}] > 1) return "triangles overlap along an edge";
    }
  }
  std::vector<CheckedEdge> border;
  for (const auto& [e, count] : directed) {
    if (!directed.contains({e[2], e[3], e[0], e[1]})) border.push_back({{e[0], e[1]}, {e[2], e[3]}});
  }
  return forEachNearPair(border, [](const CheckedEdge& e, const CheckedEdge& f) -> const char* {
    const auto midway = [](Vec2 point, const CheckedEdge& on) {
      return point != on.a && point != on.b && liesOn(point, on.a, on.b);
    };
    if (midway(e.a, f) || midway(e.b, f) || midway(f.a, e) || midway(f.b, e)) return "a T-junction";
    return properlyCross(e.a, e.b, f.a, f.b) ? "triangles overlap" : nullptr;
  });
}

}  // namespace raystroke::test
