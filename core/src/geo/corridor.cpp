// A line of any length is cut into stretches. Each is buffered in an azimuthal equidistant projection of its
// own, which keeps distances from points near its centre true, however large the radius.

#include "geo/corridor.hpp"

#include <algorithm>

#include "geo/chart.hpp"
#include "geo/sphere.hpp"

namespace raystroke::geo {
namespace {

class Frame {
 public:
  explicit Frame(Vec3 centre) : centre_(centre) {
    const Vec3 east{-centre.y, centre.x, 0};
    east_ = length(east) > 0 ? east / length(east) : Vec3{0, 1, 0};
    north_ = cross(centre, east_);
  }

  Vec2 project(Vec3 unit) const {
    const Vec3 away = unit - centre_;
    const Vec2 heading{dot(away, east_), dot(away, north_)};
    const double sine = length(heading);
    return sine == 0 ? heading : heading * (math::atan2(sine, dot(unit, centre_)) / sine);
  }

  Vec2 unproject(Vec2 point) const {
    const double range = length(point);
    const Vec2 arc = math::unitVector(range);
    return toLngLat(centre_ * arc.x +
                    (east_ * point.x + north_ * point.y) * (range == 0 ? 0 : arc.y / range));
  }

 private:
  Vec3 centre_, east_{}, north_{};
};

/// Into how many parts to cut an edge of a frame so that they and great circles stay within `gap` of each
/// other. At a range r from the centre, such an edge bends by less than r.
int partsOf(Vec2 from, Vec2 to, double gap) {
  return 1 + int(length(to - from) * std::sqrt(std::max(length(from), length(to)) / (8 * gap)));
}

Vec3 between(Vec3 from, Vec3 to, double fraction) {
  const Vec3 mixed = from + (to - from) * fraction;
  return mixed / length(mixed);
}

/// How far a stretch may reach from its frame's centre. A distance r from a point that is d off centre
/// comes out wrong by d² (1 / r - cot r) / 2, which is under d² r / (2 (pi - r)).
double reachOfStretches(const Corridor& corridor) {
  const double rest = math::pi - corridor.radius;
  const double reach = std::min({0.25, rest / 2, std::sqrt(2 * corridor.gap * rest / corridor.radius)});
  // The last stretch of a line with corners is centred on its end, and so reaches twice as far.
  return corridor.isRound() ? reach : reach / 2;
}

/// The line's points, without repeats, and with more put in so that no step is longer than `step`.
Array<Vec3> resample(const Lines& traced, double step) {
  Array<Vec3> points;
  for (std::size_t index = 0; index < traced.pointCount(); ++index) {
    const Vec3 to = toUnit(traced.point(index));
    if (index > 0) {
      const Vec3 from = points.back();
      if (from == to) continue;
      const int parts = 1 + int(1.2 * length(to - from) / step);
      for (int part = 1; part < parts; ++part) points.push_back(between(from, to, double(part) / parts));
    }
    points.push_back(to);
  }
  return points;
}

/// Adds the cap at `end` of a line that arrives from `before`. It overlaps the line, so no crack can open.
void addCap(Paths& out, Vec2 before, Vec2 end, const Corridor& corridor) {
  const double arrival = length(end - before);
  const Vec2 ahead = (end - before) * (corridor.radius / arrival);
  const Vec2 left = leftOf(ahead);
  const Vec2 back = (before - end) * std::min(1.0, corridor.radius / arrival);
  out.add(end + back + left);
  out.add(end + back - left);
  if (corridor.options.outline.cap == Cap::Square) {
    out.add(end + ahead - left);
    out.add(end + ahead + left);
  } else {
    const double sag = std::min(0.5, *corridor.options.outline.tolerance / corridor.radius);
    const int sides = 1 + int(math::pi / 2 / math::acos(1 - sag));
    for (int side = 0; side <= sides; ++side) {
      const Vec2 turn = math::unitVector(math::pi * side / sides);
      out.add(end - left * turn.x + ahead * turn.y);
    }
  }
  out.finish();
}

/// Draws a frame's polygons on the chart.
void addUnprojected(Paths& out, const Lines& rings, const Frame& frame, double gap) {
  Paths traced;
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    traced.clear();
    traced.add(frame.unproject(rings.point(rings.begin(ring))));
    for (std::size_t index = rings.begin(ring) + 1; index < rings.end(ring); ++index) {
      const Vec2 from = rings.point(index - 1);
      const Vec2 to = rings.point(index);
      for (int parts = partsOf(from, to, gap), left = parts - 1; left >= 0; --left) {
        traceArc(traced, frame.unproject(to + (from - to) * (double(left) / parts)), gap);
      }
    }
    traced.finish();

    const Lines path = traced.view();
    const double area = signedArea(rings, ring);
    const int turns = turnsOf(path);
    cutRing(out, path, (turns > 0) == (area > 0) ? 90 : -90, 180);
    // A ring that holds both poles is drawn as the hole that it leaves. No small ring can.
    if (turns == 0 && std::abs(area) > 1 && area * signedArea(path, 0) < 0) addWorld(out, area < 0);
  }
}

struct Stretch {
  std::span<const Vec3> points;
  bool closed, capsStart, capsEnd;
};

Failure addStretch(Paths& out, const Stretch& stretch, const Corridor& corridor) {
  const std::span<const Vec3> points = stretch.points;
  const bool whole = stretch.capsStart && stretch.capsEnd;
  const bool ownCaps = !whole && !corridor.isRound();
  const Frame frame(ownCaps && stretch.capsEnd ? points.back() : points.front());

  Paths planar;
  planar.add(frame.project(points.front()));
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Vec2 to = frame.project(points[index]);
    for (int parts = partsOf(planar.last(), to, corridor.gap), part = 1; part < parts; ++part) {
      planar.add(frame.project(between(points[index - 1], points[index], double(part) / parts)));
    }
    planar.add(to);
  }
  planar.finish();

  const Lines line = planar.view();
  BufferOptions options = corridor.options;
  options.outline.closed = stretch.closed;
  if (ownCaps) options.outline.cap = Cap::Butt;
  Result<Polygons> covered = raystroke::buffer(line, corridor.radius, options);
  if (covered && (stretch.capsStart || stretch.capsEnd) &&
      options.outline.cap != corridor.options.outline.cap && options.side == BufferSide::Both) {
    Paths rings;
    rings.append(covered->view().rings);
    const std::size_t end = stretch.capsEnd ? line.pointCount() - 1 : 0;
    addCap(rings, line.point(stretch.capsEnd ? end - 1 : 1), line.point(end), corridor);
    covered = fill(rings.view(), FillRule::Positive);
  }
  if (!covered) return covered.error();
  addUnprojected(out, covered->view().rings, frame, corridor.gap);
  return std::nullopt;
}

}  // namespace

Failure addCorridor(Paths& out, const Lines& lines, std::size_t line, const Corridor& corridor) {
  if (lines.begin(line) == lines.end(line)) return std::nullopt;
  if (corridor.radius + corridor.gap >= math::pi) {
    addWorld(out, false);
    return std::nullopt;
  }
  const bool closed = corridor.options.outline.isRing(lines, line);
  Paths traced;
  // Any gap will do: tracing only has to settle the way between points that are far apart.
  tracePath(traced, lines, line, closed, 1);
  const double reach = reachOfStretches(corridor);
  const double overlap = reach / 4;
  Array<Vec3> points = resample(traced.view(), overlap);

  const auto endOfStretch = [&](std::size_t first) {
    std::size_t last = first;
    while (last + 1 < points.size() && length(points[last + 1] - points[first]) <= reach) ++last;
    return last;
  };
  if (endOfStretch(0) + 1 == points.size()) return addStretch(out, {points, closed, true, true}, corridor);
  // A ring runs on past its start, so that the corner there is inside a stretch.
  for (std::size_t index = 1; closed && length(points.back() - points[0]) < overlap; ++index) {
    points.push_back(points[index]);
  }

  for (std::size_t first = 0;;) {
    const std::size_t last = endOfStretch(first);
    const bool atEnd = last + 1 == points.size();
    const Stretch stretch{{&points[first], last + 1 - first}, false, !closed && first == 0, !closed && atEnd};
    if (const Failure failure = addStretch(out, stretch, corridor)) return failure;
    if (atEnd) return std::nullopt;
    first = last;
    // Flat ends that only met would leave a crack.
    while (!corridor.isRound() && length(points[first] - points[last]) < overlap) --first;
  }
}

}  // namespace raystroke::geo
