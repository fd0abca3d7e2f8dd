#include "stroke/stroker.hpp"

#include <algorithm>

namespace raystroke::detail::stroke {

using simd::F64x2;

planar::Pen penFor(const StrokeOptions& options, double radius) {
  // The tip of a longer miter is mostly rounding error.
  constexpr double longestMiter = 1e6;
  return {options.outline(), radius, hasArcs(options) ? 0 : HUGE_VAL, longestMiter};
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
  LineSource<Styled> source(lines_, options_);
  const bool asGiven = pattern_.solid() && !hullOfDiscs_;
  const bool hasShortLines =
      asGiven && !lines_.offsets.empty() && !(options_.tolerance && !options_.widths.empty());
  for (std::size_t line = 0, count = lines_.lineCount(); line < count; ++line) {
    if (hasShortLines) line = addShortLines<Styled>(line);
    if (line == count) break;
    source.open(line);
    if (!source.hasWidth() || (asGiven && addLine(line, source))) continue;
    for (reader.open(line); reader.next();) addPath(reader.path(), std::uint32_t(line + 1));
  }
}

// It calls nothing, so what the lines share stays in registers from one to the next.
template <bool Styled>
[[gnu::noinline]] std::size_t Stroker::addShortLines(std::size_t line) {
  LineSource<Styled> source(lines_, options_);
  const std::uint32_t* const offsets = lines_.offsets.data();
  const std::size_t lineCount = lines_.lineCount();
  const std::size_t shortestRing = options_.closed == false ? SIZE_MAX : OutlineOptions::shortestRing;
  const bool closesAll = options_.closed == true, fitsPen = options_.tolerance.has_value();
  const Row limit = table_.limit();
  for (Row row = table_.end; line < lineCount; ++line, table_.end = row) {
    const std::size_t first = offsets[line], end = offsets[line + 1];
    if (end - first < 2 || end - first >= std::size_t(limit - row)) break;
    source.open(line);
    if (!source.hasWidth() || (fitsPen && source.radius() != penRadius_)) break;
    F64x2 previous = source.point(first);
    const bool ring = (end - first >= shortestRing) & !differ(previous, source.point(end - 1));
    if (closesAll && !ring) break;

    if (ring) source.setLeadIn(row++, end - 2);
    source.set(row, first, previous);
    source.markFirst(row++, ring);
    for (std::size_t index = first + 1; index < end; ++index) {
      const F64x2 point = source.point(index);
      if (!differ(point, std::exchange(previous, point))) return line;
      source.set(row++, index, point);
    }
    source.markLast(row - 1, ring);
  }
  return line;
}

template <bool Styled>
bool Stroker::addLine(std::size_t line, const LineSource<Styled>& source) {
  const std::size_t first = lines_.begin(line);
  const std::size_t end = lines_.end(line);
  if (end - first < 2) return false;
  const F64x2 start = source.point(first);
  std::size_t second = first + 1;
  while (!differ(source.point(second), start)) {
    if (Styled || ++second == end) return false;
  }
  const bool ring = options_.outline().isRing(lines_, line);
  std::size_t last = end - 1;
  while (ring && !differ(source.point(last), start)) --last;
  if (Styled && last + 2 < end) return false;

  if (options_.tolerance) {
    const auto widths = options_.widths;
    fitPen(widths.empty() ? source.radius() : std::ranges::max(widths.subspan(first, end - first)) / 2);
  }
  if (ring) source.setLeadIn(addRow(), last);
  source.set(addRow(), first, start);
  source.markFirst(table_.last(), ring);
  addRun(second, last + 1, source);
  if (ring) source.set(addRow(), last + 1 < end ? last + 1 : first, start);
  source.markLast(table_.last(), ring);
  return true;
}

/// Adds the points after a line's first, leaving out repeats that change nothing.
template <bool Styled>
[[gnu::noinline]] void Stroker::addRun(std::size_t first, std::size_t end, const LineSource<Styled>& source) {
  for (std::size_t index = first; index < end;) {
    if (table_.end == table_.limit()) flush();
    Row row = table_.end;
    F64x2 previous = (row - 1).point();
    // A copy that stores to the rows cannot alias.
    const LineSource<Styled> kept = source;
    const std::size_t stop = std::min(end, index + std::size_t(table_.limit() - row));
    for (; index < stop; ++index) {
      const F64x2 point = kept.point(index);
      if (differ(point, std::exchange(previous, point))) [[likely]] {
        kept.set(row++, index, point);
      } else if (Styled) {
        break;
      }
    }
    table_.end = row;
    if (!Styled || index == stop) continue;

    // A repeated point is a station of its own where the style steps there.
    const std::size_t repeat = index++;
    if (!stepsAt(lines_, options_, repeat)) continue;
    give(row - 1, BeforeGap);
    source.set(addRow(), repeat, previous);
    table_.last().place().givenShape |= AfterGap | Centered;
    table_.hasSteps = true;
  }
}

inline Row Stroker::addRow() {
  if (table_.end == table_.limit()) [[unlikely]]
    flush();
  return table_.end++;
}

/// A row whose segment is measured already. The rows before it must be too.
Row Stroker::addStation(const Station& station, double length, std::uint32_t range) {
  const Row row = addRow();
  row.setPoint(asPair(station.point));
  row.place() = {wholeShape, 0, range};
  row.paint() = {packed(station.color), float(station.z)};
  row.radius() = station.radius;
  row.distance() = station.distance;
  row.directionX() = station.direction.x;
  row.directionY() = station.direction.y;
  row.length() = length;
  table_.firstUnmeasured = row + 1;
  return row;
}

void Stroker::addPath(const Path& path, std::uint32_t range) {
  const std::span<const Station> stations = path.stations;
  const double widest = std::ranges::max(stations, {}, &Station::radius).radius;
  const bool isDot = stations.size() == 1;
  if (widest == 0 || (isDot && options_.cap == Cap::Butt)) return;
  if (options_.tolerance) fitPen(widest);
  if (table_.firstUnmeasured < table_.end) table_.measureSegments(options_.distances);

  if (path.ring) give(addStation(stations.back(), 0, range), Neighbor);
  // A line or a dash of no length is its two caps.
  const std::size_t last = isDot ? 1 : stations.size() - 1;
  const auto at = [&](std::size_t index) -> const Station& { return stations[isDot ? 0 : index]; };
  for (std::size_t index = 0; index <= last; ++index) {
    const Station& here = at(index);
    const Station& before = index > 0 ? at(index - 1) : path.ring ? at(last) : here;
    const Station& after = index < last ? at(index + 1) : path.ring ? at(0) : here;
    const double length = index < last ? std::max(after.distance - here.distance, 0.0) : 0;
    const Row row = addStation(here, length, range);
    if (!isPlain_) noteStyle(row, everyShape(options_));
    // A plain dot has a body once its square caps have stretched it.
    const bool isStretched = isPlain_ && options_.cap == Cap::Square;
    if (index == 0 || (here.distance <= before.distance && !isStretched))
      row.place().givenShape |= AfterGap | Centered;

    if (!path.ring && (index == 0 || index == last)) {
      give(row, (index == 0 ? LineStart : LineEnd) | endShape(options_));
    } else if (index > 0 && length == 0 && here.direction == before.direction) {
      give(row, BeforeGap);
    }
    const bool tapers = here.radius != before.radius || here.radius != after.radius;
    if (hullOfDiscs_ && tapers && here.radius > 0) row.place().givenShape |= Disc;
  }
  if (path.ring) give(addStation(stations.front(), 0, range), Neighbor);
}

/// The default tolerance is a share of the radius, so only a given one makes the pen depend on the width.
void Stroker::fitPen(double radius) {
  if (radius == 0 || radius == std::exchange(penRadius_, radius)) return;
  const planar::Pen pen = penFor(options_, radius);
  if (pen.sides == pen_.sides && pen.slightTangent == pen_.slightTangent) return;
  flushAll();
  pen_ = pen;
}

Row Stroker::makeRoomFrom(Row row) {
  // What is stored for one station, whatever is kept of it.
  constexpr std::size_t mostVertices = 8, mostIndices = 20;
  constexpr double verticesAtOnce = 4096;
  double onArc = pen_.sides / 2;
  const std::size_t count = std::clamp(std::size_t(verticesAtOnce / (mostVertices + onArc)), std::size_t{1},
                                       std::size_t(table_.last() - row));
  // The finest tolerances fit only because the line turns so little.
  if (const unsigned shape = row.shape(); count == 1 && !(shape & Capped && pen_.cap == Cap::Round))
    onArc = shape & Rounded ? onArc * std::min(row.tangent(), 1.0) : 0;
  const std::size_t added = std::size_t(onArc) + 3;
  writer_.makeRoom(count * (mostVertices + added) + colorGroup, count * (mostIndices + 3 * added));
  return row + std::ptrdiff_t(count);
}

void Stroker::flush() {
  table_.measureSegments(options_.distances);
  if (!isPlain_) {
    table_.measureCorners<true, true>(pen_, !options_.normals);
  } else if (pen_.join == Join::Round) {
    table_.measureCorners<false, true>(pen_, true);
  } else {
    table_.measureCorners<false, false>(pen_, true);
  }
  for (Row row = table_.begin() + 1; row < table_.last();) {
    if (row.place().givenShape & Disc) {
      writeDisc(row++);
    } else {
      row = isPlain_ ? writePlainRows(row) : writeStyledRows(row);
    }
  }
  table_.carryOver();
}

void Stroker::flushAll() {
  const Row row = addRow();
  row.setPoint(F64x2{});
  row.place() = {0, Neighbor, (row - 1).place().range};
  row.paint() = {};
  row.radius() = 0;
  flush();
}

}  // namespace raystroke::detail::stroke
