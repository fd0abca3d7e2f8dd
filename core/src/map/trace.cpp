#include "map/trace.hpp"

#include "map/world.hpp"

namespace raystroke::map {

namespace {

/// A point that repeats a place is kept only as the end of a wait.
void addWait(Vertex end, Path& path) {
  const std::size_t count = path.points.size();
  const Vertex& last = path.points.back();
  if (end.time == last.time && end.value == last.value) return;
  end.place = last.place;
  end.distance = last.distance;
  if (count > 1 && path.waitsAt(count - 2)) path.points.pop_back();
  path.points.push_back(end);
}

void addSegment(const Projected& map, Vertex end, double longest, Path& path) {
  const Vertex start = path.points.back();
  const double run = length(end.place - start.place);
  if (run < resolution) {
    if (end.height == start.height) return addWait(end, path);
    end.place = start.place;
  }
  const bool onGround = !map.distances.empty();
  if (!onGround) {
    const double rise = (double(end.height) - start.height) / circumference;
    end.distance =
        start.distance + (rise == 0 ? run : length(Vec2{run, rise * magnificationAt(start.place.y)}));
  }
  const int pieces = run > longest ? int(std::ceil(run / longest)) : 1;
  for (int piece = 1; piece < pieces; ++piece) {
    const double t = double(piece) / pieces;
    Vertex between = mix(start, end, t);
    if (onGround)
      between.distance = mix(start.distance, end.distance, groundShare(start.place, end.place, t));
    path.points.push_back(between);
  }
  path.points.push_back(end);
}

}  // namespace

double longestSegment(const Projected& map, double error) {
  // Over a globe, a chord sags by about its length squared.
  const double wanted = map.options.curved ? std::clamp(std::sqrt(error), 1 / 2048.0, 1 / 64.0) : 1 / 64.0;
  constexpr double mostExtraPoints = 2e6;
  return std::max(wanted, map.travel / mostExtraPoints);
}

void trace(const Projected& map, std::size_t line, double error, std::span<const float> ranks, Path& path) {
  const std::size_t first = map.firstPoint[line];
  const std::size_t end = map.firstPoint[line + 1];
  path.points.clear();
  path.closed = path.boundsArea = false;
  path.error = error;
  if (first == end) return;
  const double longest = longestSegment(map, error);
  path.points.push_back(map.vertex(first));
  const double least = error * error;
  for (std::size_t point = first + 1; point < end; ++point) {
    // The last point of a line outranks every error.
    while (!ranks.empty() && ranks[point] <= least) ++point;
    addSegment(map, map.vertex(point), longest, path);
  }
  if (path.points.size() == 1) path.points.push_back(path.points.front());
  path.closed = map.closed[line] && (path.points.size() > 2 || !path.waitsAt(0));
  path.boundsArea = path.closed && map.rings[line];
}

}  // namespace raystroke::map
