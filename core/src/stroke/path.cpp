#include "stroke/path.hpp"

#include "math/observe.hpp"

namespace raystroke::detail::stroke {

namespace {

Station stationOf(const Lines& lines, std::size_t line, std::size_t index, const StrokeOptions& options) {
  const Vec2 point = lines.point(index);
  const double width = options.widths.empty() ? widthOfLine(options, line) : options.widths[index];
  Station station{{flushTiny(point.x), flushTiny(point.y)}, {1, 0}, 0, width / 2, lines.z(index), {}};
  if (!options.colors.empty() || !options.lineColors.empty()) {
    const std::uint8_t* color =
        options.colors.empty() ? &options.lineColors[4 * line] : &options.colors[4 * index];
    station.color = unpacked(simd::load<std::uint32_t>(color));
  }
  return station;
}

bool sameStyle(const Station& a, const Station& b) {
  return a.radius == b.radius && a.z == b.z && simd::bits(simd::I32x4(a.color != b.color)) == 0;
}

}  // namespace

bool stepsAt(const Lines& lines, const StrokeOptions& options, std::size_t index) {
  // What a line has as a whole is the same at both points, so any line's will do.
  return !sameStyle(stationOf(lines, 0, index - 1, options), stationOf(lines, 0, index, options));
}

Station stationAt(const Station& from, const Station& to, double distance) {
  if (distance <= from.distance) return from;
  Station station = to;
  station.direction = from.direction;
  if (distance >= to.distance) return station;
  const double along = distance - from.distance;
  const double share = along / (to.distance - from.distance);
  station.point = from.point + from.direction * along;
  station.distance = distance;
  station.radius = from.radius + (to.radius - from.radius) * share;
  station.z = from.z + (to.z - from.z) * share;
  station.color = from.color + (to.color - from.color) * float(share);
  return station;
}

void Path::load(const Lines& lines, std::size_t line, const StrokeOptions& options) {
  const std::size_t begin = lines.begin(line);
  const std::size_t end = lines.end(line);
  ring = options.outline().isRing(lines, line);
  const bool closeIt = ring && begin < end && lines.point(begin) != lines.point(end - 1);
  stations.clear();
  stations.reserve(end - begin + 1);
  bool moved = false;
  for (std::size_t index = begin; index < end + closeIt; ++index) {
    Station next = stationOf(lines, line, index < end ? index : begin, options);
    if (!stations.empty()) {
      Station& last = stations.back();
      if (next.point != last.point) {
        const Vec2 step = next.point - last.point;
        const double span = length(step);
        last.direction = step * (1 / span);
        next.distance = span;
        RAYSTROKE_OBSERVE("stroke.direction", last.point, next.point, span, last.direction);
        if (!std::exchange(moved, true)) {
          for (Station& repeat : stations) repeat.direction = last.direction;
        }
      } else if (sameStyle(next, last)) {
        continue;
      }
      next.direction = last.direction;
      next.distance += last.distance;
    }
    stations.push_back(next);
  }
  if (moved || stations.empty()) return;
  // A line that stays on one point is as wide as it ever gets there.
  for (const Station& station : stations) {
    if (station.radius > stations[0].radius) stations[0] = station;
  }
  stations.resize(1);
  ring = false;
}

}  // namespace raystroke::detail::stroke
