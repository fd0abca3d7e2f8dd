#include "map/project.hpp"

#include "map/check.hpp"
#include "map/world.hpp"
#include "math/simd.hpp"
#include "math/sort.hpp"

namespace raystroke::map {

namespace {

/// A great circle is followed to 15 cm, unless the whole layer would then gain more than about this many
/// points.
constexpr double finestArc = 0x1p-28, mostArcPoints = 4e5;
constexpr int deepestArcSplit = 16;

/// Calls `visit(line)` for each line of the features that are drawn.
template <class Visit>
void forEachLine(const Features& features, Visit visit) {
  for (std::size_t feature = 0; feature < features.skipped.size(); ++feature) {
    if (features.skipped[feature]) continue;
    for (std::size_t line = features.firstLine[feature]; line < features.firstLine[feature + 1]; ++line)
      visit(line);
  }
}

/// The number nearest to 0. Subtracting it costs none of the others any precision, even beside an outlier.
double originOf(const Features& features, std::span<const double> column) {
  if (column.empty()) return 0;
  double origin = INFINITY;
  forEachLine(features, [&](std::size_t line) {
    for (std::size_t point = features.lines.begin(line); point < features.lines.end(line); ++point) {
      if (std::abs(column[point]) < std::abs(origin)) origin = column[point];
    }
  });
  return std::isinf(origin) ? 0 : origin;
}

/// From the tenth to the ninetieth percentile of a sample, so that outliers do not count.
double bulkRange(const Array<float>& values) {
  if (values.empty()) return 0;
  constexpr std::size_t count = 101;
  float sample[count];
  for (std::uint64_t index = 0; index < count; ++index) sample[index] = values[index * values.size() / count];
  math::insertionSort(sample, count, [](float a, float b) { return a < b; });
  return double(sample[90]) - sample[10];
}

/// How far a chord may lie from its great circle, in circumferences. Halving a chord quarters that gap.
double arcTolerance(const Features& features) {
  const Lines& lines = features.lines;
  double turns = 0;
  forEachLine(features, [&](std::size_t line) {
    for (std::size_t point = lines.begin(line) + 1; point < lines.end(line); ++point) {
      turns += length(lines.point(point) - lines.point(point - 1)) / 360;
    }
  });
  return std::max(finestArc, (turns / mostArcPoints) * (turns / mostArcPoints));
}

class Projector {
 public:
  Projector(const Features& features, Projected& map)
      : features_(features), map_(map), arcTolerance_(map.options.geodesic ? arcTolerance(features) : 0) {}

  /// Returns whether the line is closed.
  bool addLine(std::size_t line) {
    const Lines& lines = features_.lines;
    const std::size_t first = lines.begin(line);
    const std::size_t end = lines.end(line);
    if (first == end) return false;
    const Vertex start = vertexAt(first);
    add(start);
    if (map_.options.geodesic) {
      for (std::size_t point = first + 1; point < end; ++point) {
        addSegment(lines.point(point - 1), lines.point(point), vertexAt(point));
      }
    } else {
      addStraight(first + 1, end);
    }

    // A ring round a pole ends a whole world from where it began.
    const Vec2 gap = map_.places.back() - start.place;
    const double turns = std::nearbyint(gap.x);
    const bool meets = std::abs(gap.x - turns) < resolution && gap.y == 0;
    const bool closed = map_.options.closed.value_or(features_.rings[line] || (meets && end - first >= 4));
    if (closed && (!meets || last_.height != start.height)) {
      Vertex closing = start;
      closing.place.x += turns;
      // Time does not run back along the way home.
      closing.time = last_.time;
      addSegment(lines.point(end - 1), lines.point(first) + Vec2{360 * turns, 0}, closing);
    }
    return closed;
  }

 private:
  Vertex vertexAt(std::size_t point) const {
    const auto of = [point](const auto& column) { return column.empty() ? 0 : column[point]; };
    return {.place = toWorld(features_.lines.point(point)),
            .time = of(features_.times) - map_.timeOrigin,
            .value = float(of(features_.values) - map_.valueOrigin),
            .width = of(features_.widths),
            .offset = of(features_.offsets),
            .height = of(features_.heights),
            .color = of(features_.colors)};
  }

  void add(const Vertex& vertex) {
    last_ = vertex;
    map_.places.push_back(vertex.place);
    if (!features_.widths.empty()) map_.widths.push_back(vertex.width);
    if (!features_.offsets.empty()) map_.offsets.push_back(vertex.offset);
    if (!features_.heights.empty()) map_.heights.push_back(vertex.height);
    if (!features_.colors.empty()) map_.colors.push_back(vertex.color);
    if (!features_.values.empty()) map_.values.push_back(vertex.value);
    if (!features_.times.empty()) map_.times.push_back(vertex.time);
  }

  /// What addSegment() would do for each of these points, but a column at a time.
  void addStraight(std::size_t first, std::size_t end) {
    const std::size_t count = end - first;
    const Lines lines = features_.lines;
    toWorld(lines, first, {map_.places.extend(count), count});
    simd::F64x2 degrees{};
    for (std::size_t point = first; point < end; ++point) {
      const double* to = &lines.coords[point * lines.stride];
      degrees += simd::abs(simd::load<simd::F64x2>(to) - simd::load<simd::F64x2>(to - lines.stride));
    }
    map_.travel += (degrees[0] + degrees[1]) / 360;
    const auto copy = [&]<class Number, class Given>(Array<Number>& column, std::span<const Given> given,
                                                     Given origin) {
      if (given.empty()) return;
      Number* added = column.extend(count);
      for (std::size_t index = 0; index < count; ++index)
        added[index] = Number(given[first + index] - origin);
    };
    copy(map_.widths, features_.widths, 0.0F);
    copy(map_.offsets, features_.offsets, 0.0F);
    copy(map_.heights, features_.heights, 0.0F);
    copy(map_.colors, features_.colors, std::uint32_t{0});
    copy(map_.values, features_.values, map_.valueOrigin);
    copy(map_.times, features_.times, map_.timeOrigin);
    last_ = vertexAt(end - 1);
  }

  /// `from` and `to` are in degrees. A step of over half a turn is a parallel that was meant as one.
  void addSegment(Vec2 from, Vec2 to, const Vertex& end) {
    map_.travel += std::abs(to.x - from.x) / 360 + std::abs(to.y - from.y) / 360;
    if (map_.options.geodesic && std::abs(to.x - from.x) <= 180) addArc(from, to, Vertex(last_), end, 0);
    add(end);
  }

  /// Adds points of the great circle strictly between two others.
  void addArc(Vec2 from, Vec2 to, const Vertex& start, const Vertex& end, int depth) {
    // A chord lies at most about its length squared from the arc, so most need no trigonometry.
    const Vec2 chord = end.place - start.place;
    if (depth == deepestArcSplit || dot(chord, chord) < arcTolerance_) return;
    const Vec2 between = (from + to) / 2;
    const Vec3 sum = geo::toUnit(from) + geo::toUnit(to);
    // Every great circle through a place also meets its antipode, so any point is halfway.
    Vec2 halfway = length(sum) < 1e-12 ? between : geo::toLngLat(sum);
    halfway.x = between.x + geo::wrapLongitude(halfway.x - between.x);
    Vertex middle = mix(start, end, 0.5);
    const Vec2 onChord = middle.place;
    middle.place = toWorld(halfway);
    // An arc that crosses the equator halfway meets its chord there, and still bends away on both sides.
    const bool mayBend = dot(chord, chord) * length(chord) > arcTolerance_;
    if (!mayBend && groundLength(onChord, middle.place) <= arcTolerance_) return;
    addArc(from, halfway, start, middle, depth + 1);
    add(middle);
    addArc(halfway, to, middle, end, depth + 1);
  }

  const Features& features_;
  Projected& map_;
  double arcTolerance_;
  Vertex last_{};
};

}  // namespace

Result<Projected> project(const Features& features, const Options& options) {
  if (const Failure failure = check(features, options)) return *failure;
  Projected map{.options = options,
                .firstLine = Array<std::uint32_t>(features.firstLine),
                .firstPoint = {0},
                .rings = Array<std::uint8_t>(features.rings),
                .valueOrigin = originOf(features, features.values),
                .timeOrigin = originOf(features, features.times)};
  map.places.reserve(features.lines.pointCount());
  map.values.reserve(features.values.size());
  map.times.reserve(features.times.size());
  Projector projector(features, map);
  for (std::size_t feature = 0; feature < map.featureCount(); ++feature) {
    for (std::size_t line = map.firstLine[feature]; line < map.firstLine[feature + 1]; ++line) {
      map.closed.push_back(!features.skipped[feature] && projector.addLine(line));
      map.firstPoint.push_back(std::uint32_t(map.places.size()));
    }
  }
  map.unseenValue = bulkRange(map.values) / 256;
  return map;
}

void measureGround(Projected& map, bool climbing) {
  map.distances.assign(map.places.size(), 0);
  climbing &= !map.heights.empty();
  for (std::size_t line = 0; line < map.lineCount(); ++line) {
    for (std::size_t point = map.firstPoint[line] + 1; point < map.firstPoint[line + 1]; ++point) {
      const double run = groundLength(map.places[point - 1], map.places[point]);
      const double rise =
          climbing ? (double(map.heights[point]) - map.heights[point - 1]) / circumference : 0;
      map.distances[point] = map.distances[point - 1] + length(Vec2{run, rise});
    }
  }
}

}  // namespace raystroke::map
