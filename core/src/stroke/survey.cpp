#include "stroke/survey.hpp"

#include <algorithm>

#include "math/checks.hpp"
#include "math/trig.hpp"
#include "stroke/stroker.hpp"

namespace raystroke::detail::stroke {

namespace {

Failure checkLength(double value, const char* subject, std::size_t index) {
  if (!math::inRange(value)) return math::outOfRange(value, subject, index);
  if (value < 0) return invalidInput(subject, "is negative", index);
  return std::nullopt;
}

Failure checkLengths(std::span<const double> values, const char* subject) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (!(values[index] >= 0 && values[index] <= limits::magnitude))
      return checkLength(values[index], subject, index);
  }
  return std::nullopt;
}

}  // namespace

Failure validate(const Lines& lines, const StrokeOptions& options) {
  if (const Failure failure = validateLayout(lines)) return failure;
  if (const Failure failure = raystroke::validate(options.outline())) return failure;
  if (const Failure failure = checkLength(options.width, "width", Error::noIndex)) return failure;
  if (const Failure failure = checkLengths(options.widths, "width")) return failure;
  if (const Failure failure = checkLengths(options.dash, "dash")) return failure;
  if (!math::inRange(options.dashOffset)) return math::outOfRange(options.dashOffset, "dashOffset");
  if (!options.widths.empty() && options.widths.size() != lines.pointCount()) {
    return invalidInput("width", "needs one value for each point");
  }
  if (!options.colors.empty() && options.colors.size() != 4 * lines.pointCount()) {
    return invalidInput("colors", "needs four values for each point");
  }
  if (const Failure failure = checkLengths(options.lineWidths, "lineWidths")) return failure;
  if (!options.lineWidths.empty() &&
      (options.lineWidths.size() != lines.lineCount() || !options.widths.empty())) {
    return invalidInput("lineWidths", "needs one value for each line, and no width for each point");
  }
  if (!options.lineColors.empty() &&
      (options.lineColors.size() != 4 * lines.lineCount() || !options.colors.empty())) {
    return invalidInput("lineColors", "needs four values for each line, and no colors for each point");
  }
  for (const double coordinate : {options.origin.value_or(Vec2{}).x, options.origin.value_or(Vec2{}).y}) {
    if (!math::inRange(coordinate)) return math::outOfRange(coordinate, "origin");
  }
  if (options.normals && options.overlap != Overlap::Allow) {
    return invalidInput("attributes", "can have 'normals' only with overlap 'allow'");
  }
  return std::nullopt;
}

Failure checkOutputSize(const Lines& lines, const StrokeOptions& options, const DashPattern& pattern,
                        double verticesPerPoint) {
  double width = options.widths.empty() && options.lineWidths.empty() ? options.width : 0;
  for (const double each : options.lineWidths) width = std::max(width, each);
  for (const double each : options.widths) width = std::max(width, each);
  const bool roundJoins = options.join == Join::Round;
  const bool roundCaps = options.cap == Cap::Round;
  // Capped where one arc alone is too much, so that no product below is infinity times zero.
  const double halfTurn = hasArcs(options) ? std::min(penFor(options, width / 2).sides / 2, 1e30) : 0;
  const double perDash = 4 + (roundCaps ? 2 * halfTurn : 0);
  const auto points = double(lines.pointCount());
  double vertices = points * verticesPerPoint + (roundCaps ? 2 * halfTurn * double(lines.lineCount()) : 0);

  constexpr auto limit = double(limits::outputVertices);
  if (!pattern.solid() || (roundJoins && vertices + points * halfTurn > limit)) {
    Path path;
    for (std::size_t line = 0; line < lines.lineCount(); ++line) {
      path.load(lines, line, options);
      if (path.stations.empty()) continue;
      vertices += pattern.dashesOn(path.stations.back().distance) * perDash;
      if (!roundJoins) continue;
      Vec2 direction = (path.ring ? path.stations.back() : path.stations.front()).direction;
      for (const Station& station : path.stations) {
        // The chord between two directions is a little shorter than the angle.
        vertices += length(station.direction - direction) / math::pi * halfTurn;
        direction = station.direction;
      }
    }
  }
  if (vertices <= limit) return std::nullopt;
  return limitExceeded("the result",
                       "would pass 100 million vertices; use fewer points or dashes, or a larger tolerance");
}

}  // namespace raystroke::detail::stroke
