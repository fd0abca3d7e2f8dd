#include "stroke/stroker.hpp"

#include <algorithm>

namespace raystroke::detail::stroke {

using simd::F64x2;

namespace {

constexpr std::uint16_t wholeShape = PatternBits | Rounded;

bool differ(F64x2 a, F64x2 b) { return simd::bits(a != b) != 0; }

F64x2 pointAt(const Lines& lines, std::size_t index) {
  return flushTiny(simd::load<F64x2>(lines.coords.data() + index * lines.stride));
}

/// Makes a row one of the stations without a wedge.
void give(StationTable::Row& row, unsigned shape) {
  row.keptShape = 0;
  row.givenShape |= shape;
}

}  // namespace

planar::Pen penFor(const StrokeOptions& options, double radius) {
  // The tip of a longer miter is mostly rounding error.
  constexpr double longestMiter = 1e6;
  const bool hasArcs = options.join == Join::Round || options.cap == Cap::Round;
  return {options.outline(), radius, hasArcs ? 0 : HUGE_VAL, longestMiter};
}

Stroker::Stroker(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern,
                 TriangleWriter& writer, std::span<std::uint32_t> ranges)
    : lines_(lines),
      options_(options),
      pattern_(pattern),
      writer_(writer),
      ranges_(ranges),
      isPlain_(isPlain(lines, options, pattern)),
      hullOfDiscs_(!options.widths.empty() && options.join == Join::Round && options.cap == Cap::Round),
      endShape_(options.cap == Cap::Butt ? 0 : Capped),
      stationShape_(options.distances || options.normals ? Centered : 0),
      penRadius_(options.width > 0 ? options.width / 2 : 1),
      pen_(penFor(options, penRadius_)) {
  addStation(Station{}, 0, 0);
}

void Stroker::strokeLines() {
  isPlain_ ? addLines<false>() : addLines<true>();
  flushAll();
  // A line that added no row ends where the one before it does.
  for (std::size_t range = 1; range < ranges_.size(); ++range)
    ranges_[range] = std::max(ranges_[range], ranges_[range - 1]);
}

template <bool Styled>
void Stroker::addLines() {
  PathReader reader(lines_, options_, pattern_);
  const bool asGiven = pattern_.solid() && !hullOfDiscs_;
  for (std::size_t line = 0, count = lines_.lineCount(); line < count; ++line) {
    const auto color =
        options_.lineColors.empty() ? 0 : simd::load<std::uint32_t>(&options_.lineColors[4 * line]);
    const LineStyle style{{F64x2{}, wholeShape, 0, std::uint32_t(line + 1), color, 0},
                          widthOfLine(options_, line) / 2};
    if (style.radius == 0 && options_.widths.empty()) continue;
    if (asGiven && addLine<Styled>(line, style)) continue;
    for (reader.open(line); reader.next();) addPath(reader.path(), style.row.range);
  }
}

inline std::size_t Stroker::addRow() {
  if (table_.size == StationTable::capacity) [[unlikely]]
    flush();
  return table_.size++;
}

/// Marks a row that has no width, and both ends of a segment along which the style changes.
inline void Stroker::noteStyle(std::size_t row) {
  Row& here = table_.rows[row];
  Row& before = table_.rows[row - 1];
  const bool changes =
      (here.color != before.color) | (here.z != before.z) | (table_.radius[row] != table_.radius[row - 1]);
  // At the end of a line it makes no difference.
  before.givenShape |= changes ? Centered : 0;
  here.givenShape |= stationShape_ | (changes ? Centered : 0);
  if (table_.radius[row] == 0) give(here, Pinched);
}

template <bool Styled>
[[gnu::always_inline]] inline void Stroker::setRow(std::size_t row, std::size_t index, F64x2 point,
                                                   const LineStyle& style) {
  Row fresh = style.row;
  fresh.point = point;
  table_.rows[row] = fresh;
  table_.radius[row] = style.radius;
  if constexpr (Styled) {
    if (!options_.widths.empty()) table_.radius[row] = options_.widths[index] / 2;
    if (!options_.colors.empty())
      table_.rows[row].color = simd::load<std::uint32_t>(&options_.colors[4 * index]);
    table_.rows[row].z = float(lines_.z(index));
    noteStyle(row);
  }
}

template <bool Styled>
inline void Stroker::addPoint(std::size_t index, const LineStyle& style) {
  setRow<Styled>(addRow(), index, pointAt(lines_, index), style);
}

/// Adds the points after a line's first, leaving out repeats that change nothing.
template <bool Styled>
inline void Stroker::addRun(std::size_t first, std::size_t end, const LineStyle& style) {
  const std::size_t stride = lines_.stride;
  const double* coords = lines_.coords.data() + first * stride;
  std::size_t row = table_.size;
  F64x2 previous = table_.rows[row - 1].point;
  for (std::size_t index = first; index < end; ++index, coords += stride) {
    const F64x2 point = flushTiny(simd::load<F64x2>(coords));
    const bool moves = differ(point, std::exchange(previous, point));
    if (moves && row < StationTable::capacity) [[likely]] {
      setRow<Styled>(row++, index, point, style);
      continue;
    }
    table_.size = row;
    if (moves) addPoint<Styled>(index, style);
    if (!moves && Styled) addStep(index, style);
    row = table_.size;
  }
  table_.size = row;
}

/// A repeated point is a station of its own where the style steps there.
void Stroker::addStep(std::size_t index, const LineStyle& style) {
  if (!stepsAt(lines_, options_, index)) return;
  give(table_.rows[table_.size - 1], BeforeGap);
  addPoint<true>(index, style);
  table_.rows[table_.size - 1].givenShape |= AfterGap | Centered;
  table_.hasSteps = true;
}

/// A row that only gives a direction to the one beside it.
void Stroker::addNeighbor(F64x2 point, double radius) {
  const std::size_t row = addRow();
  table_.rows[row] = {point, 0, Empty | AfterGap, table_.rows[row - 1].range, 0, 0};
  table_.radius[row] = radius;
}

template <bool Styled>
inline bool Stroker::addLine(std::size_t line, const LineStyle& style) {
  const std::size_t first = lines_.begin(line);
  const std::size_t end = lines_.end(line);
  if (end - first < 2) return false;
  const F64x2 start = pointAt(lines_, first);
  std::size_t second = first + 1;
  while (!differ(pointAt(lines_, second), start)) {
    if (Styled || ++second == end) return false;
  }
  const bool ring = options_.outline().isRing(lines_, line);
  std::size_t last = end - 1;
  while (ring && !differ(pointAt(lines_, last), start)) --last;
  if (Styled && last + 2 < end) return false;

  if (options_.tolerance) {
    const auto widths = options_.widths;
    fitPen(widths.empty() ? style.radius : *std::max_element(widths.data() + first, widths.data() + end) / 2);
  }
  // With a radius that no station has, a styled seam stays whole, so that no distance runs past the ring's.
  if (ring) addNeighbor(pointAt(lines_, last), Styled ? -1 : style.radius);
  addPoint<Styled>(first, style);
  Row& firstRow = table_.rows[table_.size - 1];
  firstRow.givenShape |= AfterGap;
  if (!ring) give(firstRow, LineStart | endShape_);
  if (ring && !Styled) firstRow.keptShape &= ~Rounded;

  addRun<Styled>(second, last + 1, style);
  if (ring) addPoint<Styled>(last + 1 < end ? last + 1 : first, style);
  if (!ring || Styled) give(table_.rows[table_.size - 1], ring ? BeforeGap : LineEnd | endShape_);
  if (ring && !Styled) addNeighbor(pointAt(lines_, second), style.radius);
  return true;
}

/// A row whose segment is measured already. The rows before it must be too.
Stroker::Row& Stroker::addStation(const Station& station, double length, std::uint32_t range) {
  const std::size_t row = addRow();
  table_.rows[row] = {asPair(station.point), wholeShape, 0, range, packed(station.color), float(station.z)};
  table_.radius[row] = station.radius;
  table_.distance[row] = station.distance;
  table_.directionX[row] = station.direction.x;
  table_.directionY[row] = station.direction.y;
  table_.length[row] = length;
  table_.firstUnmeasured = row + 1;
  return table_.rows[row];
}

void Stroker::addPath(const Path& path, std::uint32_t range) {
  const std::span<const Station> stations = path.stations;
  const double widest = std::ranges::max(stations, {}, &Station::radius).radius;
  const bool isDot = stations.size() == 1;
  if (widest == 0 || (isDot && options_.cap == Cap::Butt)) return;
  if (options_.tolerance) fitPen(widest);
  if (table_.firstUnmeasured < table_.size) table_.measureSegments(options_.distances);

  if (path.ring) give(addStation(stations.back(), 0, range), Empty | AfterGap);
  // A line or a dash of no length is its two caps.
  const std::size_t last = isDot ? 1 : stations.size() - 1;
  const auto at = [&](std::size_t index) -> const Station& { return stations[isDot ? 0 : index]; };
  for (std::size_t index = 0; index <= last; ++index) {
    const Station& here = at(index);
    const Station& before = index > 0 ? at(index - 1) : path.ring ? at(last) : here;
    const Station& after = index < last ? at(index + 1) : path.ring ? at(0) : here;
    const double length = index < last ? std::max(after.distance - here.distance, 0.0) : 0;
    Row& row = addStation(here, length, range);
    noteStyle(table_.size - 1);
    // A plain dot has a body once its square caps have stretched it.
    const bool isStretched = isPlain_ && options_.cap == Cap::Square;
    if (index == 0 || (here.distance <= before.distance && !isStretched))
      row.givenShape |= AfterGap | Centered;

    if (!path.ring && (index == 0 || index == last)) {
      give(row, (index == 0 ? LineStart : LineEnd) | endShape_);
    } else if (index > 0 && length == 0 && here.direction == before.direction) {
      give(row, BeforeGap);
    }
    const bool tapers = here.radius != before.radius || here.radius != after.radius;
    if (hullOfDiscs_ && tapers && here.radius > 0) row.givenShape |= Disc;
  }
  if (path.ring) give(addStation(stations.front(), 0, range), Empty | AfterGap);
}

/// The default tolerance is a share of the radius, so only a given one makes the pen depend on the width.
void Stroker::fitPen(double radius) {
  if (radius == 0 || radius == std::exchange(penRadius_, radius)) return;
  const planar::Pen pen = penFor(options_, radius);
  if (pen.sides == pen_.sides && pen.slightTangent == pen_.slightTangent) return;
  flushAll();
  pen_ = pen;
}

void Stroker::flush() {
  table_.measureSegments(options_.distances);
  isPlain_ ? table_.measureCorners<false>(pen_, true) : table_.measureCorners<true>(pen_, !options_.normals);
  writeRows();
  table_.carryOver();
}

void Stroker::flushAll() {
  addNeighbor(F64x2{}, 0);
  flush();
}

}  // namespace raystroke::detail::stroke
