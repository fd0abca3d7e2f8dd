#include "stroke/cover_once.hpp"

#include "planar/thick_lines.hpp"
#include "stroke/triangle_writer.hpp"

namespace raystroke::detail::stroke {

namespace {

/// Paths in the layout that the planar engine reads.
struct FlatPaths {
  Array<Station> stations;
  Array<double> coords, radii;
  Array<std::uint32_t> offsets{0};
  Array<std::uint8_t> rings;
  Array<Vec2> directions;

  void add(const Path& path) {
    stations.append(path.stations);
    for (const Station& station : path.stations) {
      coords.push_back(station.point.x);
      coords.push_back(station.point.y);
      radii.push_back(station.radius);
    }
    offsets.push_back(std::uint32_t(stations.size()));
    rings.push_back(path.ring);
    directions.push_back(path.stations[0].direction);
  }
};

void moveOrigin(Triangles& triangles, Vec2 origin) {
  const Vec2 shift = std::exchange(triangles.origin, origin) - origin;
  const auto move = [&](auto& positions) {
    for (std::size_t index = 0; index < positions.size(); ++index)
      positions[index] += index % 2 == 0 ? shift.x : shift.y;
  };
  move(triangles.positions);
  move(triangles.positions64);
}

}  // namespace

Result<Triangles> coverOnce(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern) {
  const bool attributes = TriangleWriter::variesAlongLines(lines, options) || !options.lineColors.empty();
  const bool oneWidth = options.widths.empty() && options.lineWidths.empty();
  const bool asGiven = !attributes && pattern.solid() && oneWidth;
  const bool merged = options.overlap == Overlap::Once;

  FlatPaths paths;
  Array<std::uint32_t> groups{0};
  PathReader reader(lines, options, pattern);
  for (std::size_t line = 0; line < lines.lineCount(); ++line) {
    if (!asGiven) {
      for (reader.open(line); reader.next();) paths.add(reader.path());
    }
    if (!merged || line + 1 == lines.lineCount()) groups.push_back(asGiven ? line + 1 : paths.rings.size());
  }
  const planar::ThickLines thick{
      asGiven ? lines : Lines{paths.coords, paths.offsets}, options.outline(), options.width / 2,
      oneWidth ? std::span<const double>() : paths.radii,   paths.rings,       paths.directions};
  Array<planar::Source> sources;
  Result<Triangles> triangles =
      planar::coverOnce(thick, groups, options.precision, attributes ? &sources : nullptr);
  if (!triangles) return triangles;
  if (merged) triangles->ranges.clear();

  TriangleWriter writer(*triangles, lines, options);
  writer.resizeAttributes(sources.size());
  for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
    const Station& from = paths.stations[sources[vertex].from];
    const Station& to = paths.stations[sources[vertex].to];
    const double along = dot(triangles->position(vertex) + (triangles->origin - from.point), from.direction);
    writer.setAttributes(vertex, stationAt(from, to, from.distance + along));
  }
  if (options.origin) moveOrigin(*triangles, *options.origin);
  return triangles;
}

}  // namespace raystroke::detail::stroke
