#include "geo/chart.hpp"

#include <algorithm>

#include "geo/sphere.hpp"

namespace raystroke::geo {
namespace {

/// Whether the chart's straight edge stays within `gap` of the great circle. Such an edge bends on the
/// ground by at most 2 sin(latitude) for each radian of longitude, and a bend b over a length l strays by
/// b l / 8.
bool isStraightEnough(Vec2 from, Vec2 to, double gap) {
  const Vec2 step = (to - from) * radiansPerDegree;
  const double highest = std::max(std::abs(from.y), std::abs(to.y)) * radiansPerDegree;
  const double lowest = std::max(0.0, highest - std::abs(step.y));
  const double span = length(Vec2{step.x * std::min(1.0, math::pi / 2 - lowest), step.y});
  return span < 1 && std::abs(step.x) * std::min(1.0, highest) * span <= 4 * gap;
}

/// Sutherland and Hodgman's clipping, against both sides of a band of longitudes at once.
class BandClipper {
 public:
  BandClipper(Paths& out, double edge, Vec2 start)
      : out_(out), edge_(edge), start_(start), previous_(start) {}

  void lineTo(Vec2 point) {
    const double nearer = point.x > previous_.x ? -edge_ : edge_;
    for (const double side : {nearer, -nearer}) {
      if ((previous_.x < side && side < point.x) || (point.x < side && side < previous_.x)) {
        // From west to east, so that two rings cut the edge that they share at the same point.
        const Vec2 west = nearer < 0 ? previous_ : point;
        const Vec2 step = (nearer < 0 ? point : previous_) - west;
        out_.add({side, west.y + step.y * ((side - west.x) / step.x)});
      }
    }
    if (std::abs(point.x) <= edge_) out_.add(point);
    previous_ = point;
  }

  void close() {
    lineTo(start_);
    out_.finish();
  }

  void closeThrough(double pole) {
    lineTo({previous_.x, pole});
    lineTo({start_.x, pole});
    close();
  }

 private:
  Paths& out_;
  double edge_;
  Vec2 start_;
  Vec2 previous_;
};

}  // namespace

void traceArc(Paths& out, Vec2 place, double gap) {
  const Vec2 from = out.last();
  const Vec2 to{place.x + 360 * std::nearbyint((from.x - place.x) / 360), place.y};
  if (isStraightEnough(from, to, gap)) return out.add(to);

  const Vec3 middle = toUnit(from) + toUnit(to);
  // Every great circle joins antipodes; take the one through the middle of the chart's edge.
  traceArc(out, length(middle) < 1e-9 ? (from + to) / 2 : toLngLat(middle), gap);
  traceArc(out, place, gap);
}

void traceChartEdge(Paths& out, Vec2 to, double gap) {
  const Vec2 from = out.last();
  if (isStraightEnough(from, to, gap)) return out.add(to);
  traceChartEdge(out, (from + to) / 2, gap);
  traceChartEdge(out, to, gap);
}

void tracePath(Paths& out, const Lines& lines, std::size_t line, bool closed, double gap) {
  if (lines.begin(line) == lines.end(line)) return;
  const Vec2 first = lines.point(lines.begin(line));
  out.add({wrapLongitude(first.x), first.y});
  for (std::size_t index = lines.begin(line) + 1; index < lines.end(line); ++index) {
    traceArc(out, lines.point(index), gap);
  }
  if (closed) traceArc(out, first, gap);
  out.finish();
}

int turnsOf(const Lines& traced) {
  return int(std::nearbyint((traced.point(traced.pointCount() - 1).x - traced.point(0).x) / 360));
}

void cutRing(Paths& out, const Lines& traced, double pole, double edge) {
  double west = traced.point(0).x;
  double east = west;
  for (std::size_t index = 0; index < traced.pointCount(); ++index) {
    west = std::min(west, traced.point(index).x);
    east = std::max(east, traced.point(index).x);
  }
  // The copies of the path, whole turns apart, that reach the band.
  const int lowest = int(std::ceil((-edge - east) / 360));
  const int highest = int(std::floor((edge - west) / 360));
  // Round a pole, each copy starts where another ends. They go into one ring, which leaves no seam between
  // them.
  const int turns = turnsOf(traced);
  const int rings = turns == 0 ? highest - lowest + 1 : std::abs(turns);
  for (int ring = 0; ring < rings; ++ring) {
    int copy = turns < 0 ? highest - ring : lowest + ring;
    BandClipper clipper(out, edge, traced.point(0) + Vec2{360.0 * copy, 0});
    do {
      for (std::size_t index = 1; index < traced.pointCount(); ++index) {
        clipper.lineTo(traced.point(index) + Vec2{360.0 * copy, 0});
      }
      copy += turns;
    } while (turns != 0 && lowest <= copy && copy <= highest);
    if (turns == 0) {
      clipper.close();
    } else {
      clipper.closeThrough(pole);
    }
  }
}

void clipRings(Paths& out, const Lines& rings, bool reversed) {
  for (std::size_t ring = 0; ring < rings.lineCount(); ++ring) {
    const std::size_t begin = rings.begin(ring);
    const std::size_t end = rings.end(ring);
    BandClipper clipper(out, 180, rings.point(begin));
    for (std::size_t step = 1; begin + step < end; ++step)
      clipper.lineTo(rings.point(reversed ? end - 1 - step : begin + step));
    clipper.close();
  }
}

void addWorld(Paths& out, bool clockwise) {
  static constexpr double corners[] = {-180, -90, 180, -90, 180, 90, -180, 90};
  out.append({corners}, clockwise);
}

}  // namespace raystroke::geo
