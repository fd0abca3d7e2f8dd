#include "geo/chart.hpp"

#include <algorithm>

namespace raystroke::geo {
namespace {

/// Sutherland and Hodgman's clipping, against both sides of a band of longitudes at once.
class BandClipper {
 public:
  BandClipper(planar::Graph& out, double edge, Vec2 start)
      : out_(out), edge_(edge), start_(start), previous_(start), firstCorner_(out.points.size()) {}

  /// The labels are those of this edge and the next.
  void lineTo(Vec2 point, std::uint32_t label = 1, std::uint32_t nextLabel = 1) {
    const double nearer = point.x > previous_.x ? -edge_ : edge_;
    for (const double side : {nearer, -nearer}) {
      if ((previous_.x < side && side < point.x) || (point.x < side && side < previous_.x)) {
        // From west to east, so that two rings cut the edge that they share at the same point.
        const Vec2 west = nearer < 0 ? previous_ : point;
        const Vec2 step = (nearer < 0 ? point : previous_) - west;
        out_.addCorner(chartGrid.toSteps({side, west.y + step.y * ((side - west.x) / step.x)}), label);
      }
    }
    if (std::abs(point.x) <= edge_) out_.addCorner(chartGrid.toSteps(point), nextLabel);
    previous_ = point;
  }

  void close(std::uint32_t firstLabel = 1) {
    lineTo(start_, firstLabel, firstLabel);
    out_.closeRing(firstCorner_);
  }

  void closeThrough(double pole) {
    lineTo({previous_.x, pole});
    lineTo({start_.x, pole});
    close();
  }

 private:
  planar::Graph& out_;
  double edge_;
  Vec2 start_;
  Vec2 previous_;
  std::size_t firstCorner_;
};

void addGeodesic(Array<Vec2>& out, Vec2 to, const Earth& earth, double gap, int depth = 0) {
  const Vec2 from = out.back();
  to = beside(from, to);
  if (depth == 60 || isStraightEnough(from, to, gap)) return out.push_back(to);
  const Course course = earth.between(from, to);
  addGeodesic(out, earth.travel(from, course.start, course.length / 2).place, earth, gap, depth + 1);
  addGeodesic(out, to, earth, gap, depth + 1);
}

}  // namespace

// Such an edge bends on the ground by at most 2 sin(latitude) for each radian of longitude, and a bend b over
// a length l strays by b l / 8.
bool isStraightEnough(Vec2 from, Vec2 to, double gap) {
  const Vec2 step = (to - from) * radiansPerDegree;
  const double highest = std::max(std::abs(from.y), std::abs(to.y)) * radiansPerDegree;
  const double lowest = std::max(0.0, highest - std::abs(step.y));
  const double span = length(Vec2{step.x * std::min(1.0, math::pi / 2 - lowest), step.y});
  return span < 1 && std::abs(step.x) * std::min(1.0, highest) * span <= 4 * gap;
}

bool isFullTurn(std::span<const Vec2> points, std::size_t index, bool closed) {
  const Vec2 from = points[index];
  const Vec2 to = points[index + 1];
  if (std::abs(from.x) != 180 || to.x != -from.x) return false;
  const std::size_t steps = points.size() - 1;
  const bool isFirst = index == 0;
  const bool isLast = index + 1 == steps;
  const Vec2 before = !isFirst ? points[index - 1] : closed ? points[steps - 1] : from;
  const Vec2 after = !isLast ? points[index + 2] : closed ? points[1] : to;
  // As no step at all, it would be the tip of a spike along the antimeridian.
  return before.x == from.x && after.x == to.x && (from.y - before.y) * (after.y - to.y) <= 0;
}

void unwrap(Array<Vec2>& out, const Lines& lines, std::size_t line, bool closed, bool fullTurns,
            bool onGrid) {
  out.clear();
  for (std::size_t index = lines.begin(line); index < lines.end(line); ++index) {
    const Vec2 point =
        onGrid ? chartGrid.toUnits(math::rounded(chartGrid.toSteps(lines.point(index)))) : lines.point(index);
    if (out.empty() || point != out.back()) out.push_back(point);
  }
  if (closed && out.back() != out.front()) out.push_back(out.front());

  // Each step is judged on the longitudes as given, so none is changed until all have been.
  Array<std::uint32_t> kept;
  for (std::size_t index = 0; fullTurns && index + 1 < out.size(); ++index) {
    if (isFullTurn(out, index, closed)) kept.push_back(index + 1);
  }
  const std::uint32_t* nextKept = kept.begin();
  double shift = wrapLongitude(out[0].x) - out[0].x;
  double previous = out[0].x;
  for (std::size_t index = 0; index < out.size(); ++index) {
    if (nextKept != kept.end() && *nextKept == index) {
      ++nextKept;
    } else if (std::abs(previous - out[index].x) > 180) {
      shift += 360 * std::nearbyint((previous - out[index].x) / 360);
    }
    previous = std::exchange(out[index].x, out[index].x + shift);
  }
}

void followGeodesics(Array<Vec2>& path, const Earth& earth, double gap) {
  Array<Vec2> traced{path[0]};
  for (std::size_t index = 1; index < path.size(); ++index) {
    const Vec2 step = path[index] - path[index - 1];
    if (std::abs(step.x) == 360) {
      traced.push_back({traced.back().x + step.x, path[index].y});
    } else {
      addGeodesic(traced, path[index], earth, gap);
    }
  }
  path = std::move(traced);
}

int turnsOf(std::span<const Vec2> ring) {
  return int(std::nearbyint((ring.back().x - ring.front().x) / 360));
}

void cutRing(planar::Graph& out, std::span<const Vec2> ring, double pole, double edge,
             std::span<const std::uint32_t> labels) {
  const auto labelOf = [&](std::size_t index) { return labels.empty() ? 1 : labels[index % labels.size()]; };
  const auto [westmost, eastmost] = std::ranges::minmax(ring, {}, &Vec2::x);
  const double west = westmost.x;
  const double east = eastmost.x;
  // The copies of the path, whole turns apart, that reach the band.
  const int lowest = int(std::ceil((-edge - east) / 360));
  const int highest = int(std::floor((edge - west) / 360));
  // Round a pole, each copy starts where another ends. They go into one ring, which leaves no seam between
  // them.
  const int turns = turnsOf(ring);
  const int rings = turns == 0 ? highest - lowest + 1 : std::abs(turns);
  for (int made = 0; made < rings; ++made) {
    int copy = turns < 0 ? highest - made : lowest + made;
    BandClipper clipper(out, edge, ring[0] + Vec2{360.0 * copy, 0});
    do {
      for (std::size_t index = 1; index < ring.size(); ++index) {
        clipper.lineTo(ring[index] + Vec2{360.0 * copy, 0}, labelOf(index - 1), labelOf(index));
      }
      copy += turns;
    } while (turns != 0 && lowest <= copy && copy <= highest);
    if (turns == 0) {
      clipper.close(labelOf(0));
    } else {
      clipper.closeThrough(pole);
    }
  }
}

void clipRings(planar::Graph& out, const Lines& rings) {
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    const std::size_t begin = rings.begin(ring);
    const std::size_t end = rings.end(ring);
    BandClipper clipper(out, 180, rings.point(begin));
    for (std::size_t step = 1; begin + step < end; ++step) clipper.lineTo(rings.point(begin + step));
    clipper.close();
  }
}

void addWorld(planar::Graph& out, bool clockwise) {
  const std::size_t firstCorner = out.points.size();
  const double east = clockwise ? -180 : 180;
  for (const Vec2 corner : {Vec2{-east, -90}, {east, -90}, {east, 90}, {-east, 90}})
    out.addCorner(chartGrid.toSteps(corner), 1);
  out.closeRing(firstCorner);
}

}  // namespace raystroke::geo
