#pragma once

#include "map/vertex.hpp"
#include "raystroke/map.hpp"

namespace raystroke::map {

/// Features on the map. A closed line ends on its first place, or whole worlds east or west of it, and the
/// lines of a skipped feature are empty.
struct Projected {
  Options options;
  Array<std::uint32_t> firstLine, firstPoint;
  Array<std::uint8_t> closed, rings;

  Array<Vec2> places;
  /// Each is empty where the layer has no such thing.
  Array<float> widths, offsets, heights, values;
  Array<std::uint32_t> colors;
  Array<double> times;
  /// On the ground from the start of each line, in circumferences; see measureGround().
  Array<double> distances;

  double valueOrigin = 0, timeOrigin = 0;
  /// A change of value too small to see on a ramp that spans the bulk of the values.
  double unseenValue = 0;
  /// The sum of all the segments' extents in x and y.
  double travel = 0;

  std::size_t featureCount() const { return firstLine.size() - 1; }
  std::size_t lineCount() const { return firstPoint.size() - 1; }
  bool isOffset() const { return !offsets.empty() || options.right || options.left; }
  /// Whether a point that repeats a place can still matter.
  bool mayPause() const { return !times.empty() || !values.empty(); }

  Vertex vertex(std::size_t point) const {
    const auto of = [point](const auto& column) { return column.empty() ? 0 : column[point]; };
    return {.place = places[point],
            .time = of(times),
            .distance = of(distances),
            .value = of(values),
            .width = of(widths),
            .offset = of(offsets),
            .height = of(heights),
            .color = of(colors)};
  }
};

/// Checks the input, and puts it on the map.
Result<Projected> project(const Features& features, const Options& options);

/// Fills in `distances`. With `climbing`, changes of height count too.
void measureGround(Projected& map, bool climbing);

}  // namespace raystroke::map
