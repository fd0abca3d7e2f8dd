// Finds the lines under a pointer through two levels of boxes: one for each line, and one for each run of a
// line's segments. A line is traced when the pointer first comes into its box.

#include <vector>

#include "map/check.hpp"
#include "map/sight.hpp"
#include "map/thin.hpp"
#include "map/wavefront.hpp"
#include "map/world.hpp"

namespace raystroke::map {

namespace {

constexpr std::size_t runLength = 32;
/// A view near the horizon can hold any number of worlds.
constexpr double mostCopies = 256;

struct Bounds {
  Vec2 least{INFINITY, INFINITY}, most{-INFINITY, -INFINITY};

  void add(Vec2 place) {
    least = {std::min(least.x, place.x), std::min(least.y, place.y)};
    most = {std::max(most.x, place.x), std::max(most.y, place.y)};
  }

  /// Calls `visit` with each number of worlds by which this can be moved east to meet the query's box.
  template <class Visit>
  void forEachCopy(const Query& query, Visit visit) const {
    if (!(least.y <= query.most.y && most.y >= query.least.y)) return;
    const double reach = query.repeats ? mostCopies : 0;
    const double first = std::ceil(query.least.x - most.x);
    const double last = std::floor(query.most.x - least.x);
    if (!(first <= last && first <= reach && last >= -reach)) return;
    for (int copy = int(std::max(first, -reach)); copy <= std::min(last, reach); ++copy) visit(copy);
  }
};

struct TracedLine {
  Path path;
  Wavefront wavefront;
  Array<Bounds> runs;
  double error, side;
};

/// The shares of a segment between which its times lie in the query's range.
std::optional<Vec2> stretchInTime(const Query& query, double origin, double start, double end) {
  const double from = query.from - origin;
  const double to = query.to - origin;
  if (std::max(start, end) < from || std::min(start, end) > to) return std::nullopt;
  if (start == end) return Vec2{0, 1};
  const auto shareAt = [&](double time) { return (std::clamp(time, from, to) - start) / (end - start); };
  return Vec2{shareAt(start), shareAt(end)};
}

}  // namespace

struct Picker::State {
  Projected map;
  Array<Bounds> bounds;
  std::vector<std::unique_ptr<TracedLine>> traced;
  Array<float> ranks;

  const TracedLine& traceLine(std::size_t line, const Query& query) {
    const double error = map.isOffset() ? std::min(query.error, 1.0) : 0;
    const double side = map.options.right && !(map.options.left && query.left) ? 1 : -1;
    if (traced[line] && traced[line]->error == error && traced[line]->side == side) return *traced[line];
    auto made = std::make_unique<TracedLine>(TracedLine{.error = error, .side = side});
    if (error > 0) {
      ranks.resize(map.places.size());
      rankPoints(map, line, error, ranks);
    }
    trace(map, line, error, error > 0 ? ranks : std::span<const float>(), made->path);
    if (map.isOffset()) growWavefront(map, side, made->path, made->wavefront);
    const Array<Vertex>& points = made->path.points;
    for (std::size_t point = 0; point + 1 < points.size(); ++point) {
      if (point % runLength == 0) made->runs.push_back({});
      made->runs.back().add(points[point].place);
      made->runs.back().add(points[point + 1].place);
    }
    traced[line] = std::move(made);
    return *traced[line];
  }

  /// A point as it is drawn.
  Vertex shown(const TracedLine& line, std::size_t point, const Query& query) const {
    Vertex vertex = line.path.points[point];
    if (!map.isOffset()) return vertex;
    const bool meters = map.options.meters;
    double spread = query.spread.x + query.spread.y * magnificationAt(vertex.place.y);
    if (!meters) spread *= pixelSizeAt(query, vertex);
    spread = std::min(spread, 1e30);
    const Joint& joint = line.wavefront.jointAt(point, spread);
    vertex.place = basePlace(line.path, joint, point);
    if (!query.camera.flat.empty()) return offsetOnScreen(query, meters, vertex, joint, spread);
    vertex.place = vertex.place + joint.velocity * spread;
    return vertex;
  }

  std::optional<Hit> pickSegment(const TracedLine& line, std::size_t point, int copy,
                                 const Query& query) const {
    const Array<Vertex>& points = line.path.points;
    const Vertex& start = points[point];
    const Vertex& end = points[point + 1];
    const std::optional<Vec2> stretch =
        map.times.empty() ? Vec2{0, 1} : stretchInTime(query, map.timeOrigin, start.time, end.time);
    if (!stretch) return std::nullopt;
    Vertex from = shown(line, point, query);
    Vertex to = shown(line, point + 1, query);
    if (query.buttCaps && from.place == to.place && from.height == to.height) return std::nullopt;
    from.place.x += copy;
    to.place.x += copy;
    const bool open = !line.path.closed;
    const auto isCut = [&](double time) {
      return !map.times.empty() && (time <= query.from - map.timeOrigin || time >= query.to - map.timeOrigin);
    };
    const Ends ends{.opens = isCut(start.time) || (open && start.distance == 0),
                    .closes = isCut(end.time) || (open && end.distance == points.back().distance)};
    const std::optional<Sighting> seen =
        sight(query, map.options.meters, mix(from, to, stretch->x), mix(from, to, stretch->y), ends);
    if (!seen || seen->outside > query.slack) return std::nullopt;

    double t = mix(stretch->x, stretch->y, seen->t);
    // An offset segment is longer or shorter than its own, so the distance is that of the nearest point
    // there.
    if (const Vec2 span = end.place - start.place; map.isOffset() && dot(span, span) > 0) {
      const Vec2 place = mix(from, to, t).place - Vec2{double(copy), 0};
      t = std::clamp(dot(place - start.place, span) / dot(span, span), 0.0, 1.0);
    }
    const double distance = mix(start.distance, end.distance, groundShare(start.place, end.place, t));
    return Hit{0, seen->outside, seen->off, distance, seen->toward, seen->depth};
  }

  /// Improves on `best`. `before` is the length of the feature's earlier lines.
  void pickLine(std::size_t index, double before, const Query& query, std::optional<Hit>& best) {
    bool isNear = false;
    bounds[index].forEachCopy(query, [&](int) { isNear = true; });
    if (!isNear) return;
    const TracedLine& line = traceLine(index, query);
    for (std::size_t run = 0; run < line.runs.size(); ++run) {
      line.runs[run].forEachCopy(query, [&](int copy) {
        const std::size_t end = std::min((run + 1) * runLength, line.path.points.size() - 1);
        for (std::size_t point = run * runLength; point < end; ++point) {
          const std::optional<Hit> hit = pickSegment(line, point, copy, query);
          // Of two passes that are equally near, the later is on top.
          if (!hit || (best && std::pair(hit->outside, hit->off) > std::pair(best->outside, best->off)))
            continue;
          best = hit;
          best->distance = (before + hit->distance) * circumference;
        }
      });
    }
  }
};

Picker::Picker(std::unique_ptr<State> state) : state_(std::move(state)) {}
Picker::Picker(Picker&&) noexcept = default;
Picker::~Picker() = default;

Result<Picker> Picker::create(const Features& features, const Options& options) {
  Result<Projected> projected = project(features, options);
  if (projected.failed()) return projected.error();
  auto state = std::make_unique<State>(State{.map = *std::move(projected)});
  Projected& map = state->map;
  measureGround(map, false);
  state->traced.resize(map.lineCount());
  state->bounds.assign(map.lineCount(), {});
  for (std::size_t line = 0; line < map.lineCount(); ++line) {
    for (std::size_t point = map.firstPoint[line]; point < map.firstPoint[line + 1]; ++point) {
      state->bounds[line].add(map.places[point]);
    }
  }
  return Picker(std::move(state));
}

Result<Array<Hit>> Picker::pick(const Query& query) {
  if (const Failure failure = check(query)) return *failure;
  const Projected& map = state_->map;
  Array<Hit> hits;
  for (std::uint32_t feature = 0; feature < map.featureCount(); ++feature) {
    std::optional<Hit> best;
    double before = 0;
    for (std::size_t line = map.firstLine[feature]; line < map.firstLine[feature + 1]; ++line) {
      if (map.firstPoint[line] == map.firstPoint[line + 1]) continue;
      state_->pickLine(line, before, query, best);
      before += map.distances[map.firstPoint[line + 1] - 1];
    }
    if (!best) continue;
    best->feature = feature;
    hits.push_back(*best);
  }
  return hits;
}

}  // namespace raystroke::map
