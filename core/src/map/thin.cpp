// After Douglas and Peucker (1973). The error of a time is the synchronous distance of Meratnia and de By
// (2004).

#include "map/thin.hpp"

#include "map/world.hpp"

namespace raystroke::map {

namespace {

/// Splitting is quadratic at worst, so no stretch is longer than this.
constexpr std::size_t longestStretch = 1024;
/// A change of width or offset, in pixels, and of a colour's byte, that nobody sees.
constexpr double unseenPixels = 0.1, unseenColor = 2;

class Ranker {
 public:
  Ranker(const Projected& map, double finest, std::span<float> ranks)
      : map_(map),
        least_(finest * finest),
        ranks_(ranks),
        hasLooks_(!map.widths.empty() || !map.offsets.empty() || !map.heights.empty() ||
                  !map.colors.empty() || map.mayPause()) {}

  void split(std::size_t from, std::size_t to, double ceiling) {
    if (to - from < 2) return;
    const Farthest farthest = hasLooks_ ? findFarthest<true>(from, to) : findFarthest<false>(from, to);
    if (farthest.point == from) return;
    const double rank = std::min({farthest.error, ceiling, 1e30});
    ranks_[farthest.point] = float(rank);
    split(from, farthest.point, rank);
    split(farthest.point, to, rank);
  }

 private:
  struct Farthest {
    std::size_t point;
    double error;
  };

  struct Chord {
    std::size_t from, to;
    double squaredLength;
    /// Worlds to a metre, where it is greatest.
    double meter;
  };

  template <bool HasLooks>
  Farthest findFarthest(std::size_t from, std::size_t to) const {
    const Vec2* places = map_.places.data();
    const Vec2 start = places[from];
    const Vec2 span = places[to] - start;
    Chord chord{from, to, dot(span, span), 0};
    if (HasLooks && (map_.options.meters || !map_.heights.empty())) {
      chord.meter = std::max(magnificationAt(start.y), magnificationAt(places[to].y)) / circumference;
    }
    const double inverse = chord.squaredLength > resolution * resolution ? 1 / chord.squaredLength : 0;
    Farthest farthest{from, least_};
    for (std::size_t point = from + 1; point < to; ++point) {
      const Vec2 place = places[point] - start;
      const double t = std::clamp(dot(place, span) * inverse, 0.0, 1.0);
      const Vec2 gap = place - span * t;
      double error = dot(gap, gap);
      if constexpr (HasLooks) error += looksError(chord, point, t);
      if (error < farthest.error) [[likely]] {
        continue;
      }
      // Of equal errors the one nearest the middle is taken, which keeps the splits even.
      if (error > farthest.error || (farthest.point != from && 2 * point <= from + to))
        farthest = {point, error};
    }
    return farthest;
  }

  /// What leaving out a point costs in all but its place, as a squared distance on the map.
  double looksError(const Chord& chord, std::size_t point, double t) const {
    const auto strayOf = [&](const auto& column) {
      return column.empty() ? 0 : std::abs(column[point] - mix(column[chord.from], column[chord.to], t));
    };
    // The share of the chord between where a number belongs and where it would then be shown. So the error
    // does not depend on a ramp or a window.
    const auto shiftOf = [&](const auto& column, double unseen) {
      const double stray = strayOf(column);
      if (stray <= unseen) return 0.0;
      return stray / std::max(stray, std::abs(double(column[chord.to]) - column[chord.from]));
    };
    const double width = strayOf(map_.widths);
    const double offset = strayOf(map_.offsets);
    if (!map_.options.meters && std::max(width, offset) > unseenPixels) return INFINITY;
    const double sideways =
        (strayOf(map_.heights) + (map_.options.meters ? width / 2 + offset : 0)) * chord.meter;
    // A colour matters as long as the stretch that would lose it can be seen.
    const double colored =
        colorStrays(chord, point, t) ? 0.5 : std::min(shiftOf(map_.values, map_.unseenValue), 0.5);
    const double shift = std::max(colored, shiftOf(map_.times, 0));
    return sideways * sideways + shift * shift * chord.squaredLength;
  }

  bool colorStrays(const Chord& chord, std::size_t point, double t) const {
    const Array<std::uint32_t>& colors = map_.colors;
    if (colors.empty() || (colors[point] == colors[chord.from] && colors[point] == colors[chord.to]))
      return false;
    for (int shift = 0; shift < 32; shift += 8) {
      const double expected =
          mix(colorByte(colors[chord.from], shift), colorByte(colors[chord.to], shift), t);
      if (std::abs(colorByte(colors[point], shift) - expected) > unseenColor) return true;
    }
    return false;
  }

  const Projected& map_;
  double least_;
  std::span<float> ranks_;
  bool hasLooks_;
};

}  // namespace

void rankPoints(const Projected& map, std::size_t line, double finest, std::span<float> ranks) {
  const std::size_t first = map.firstPoint[line];
  const std::size_t end = map.firstPoint[line + 1];
  if (first == end) return;
  std::fill(ranks.begin() + first, ranks.begin() + end, 0.0F);
  ranks[end - 1] = INFINITY;
  Ranker ranker(map, finest, ranks);
  for (std::size_t from = first; from + 1 < end; from += longestStretch) {
    ranks[from] = INFINITY;
    ranker.split(from, std::min(from + longestStretch, end - 1), INFINITY);
  }
}

}  // namespace raystroke::map
