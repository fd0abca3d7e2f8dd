// After Douglas and Peucker (1973). The error of a time is the synchronous distance of Meratnia and de By
// (2004).

#include "map/thin.hpp"

#include "map/world.hpp"
#include "math/simd.hpp"

namespace raystroke::map {

namespace {

/// Splitting is quadratic at worst, so no stretch is longer than this.
constexpr std::size_t longestStretch = 1024;
/// A change of width or offset, in pixels, and of a colour's byte, that nobody sees.
constexpr double unseenPixels = 0.1, unseenColor = 2;
/// A value or a time that strays has a shift: the share of the chord between where it belongs and where it
/// would be shown. So the error does not depend on a ramp or a window. A colour matters as long as the
/// stretch that would lose it can be seen.
constexpr double mostColorShift = 0.5;

using simd::F64x2;

class Ranker {
 public:
  Ranker(const Projected& map, double finest, std::span<float> ranks)
      : map_(map),
        least_(finest * finest),
        ranks_(ranks),
        hasLooks_(!map.widths.empty() || !map.offsets.empty() || !map.heights.empty() ||
                  !map.colors.empty() || !map.times.empty()) {}

  void split(std::size_t from, std::size_t to, double ceiling) {
    if (to - from < 2) return;
    const Farthest farthest = hasLooks_             ? findFarthest<true, true>(from, to)
                              : map_.values.empty() ? findFarthest<false, false>(from, to)
                                                    : findFarthest<true, false>(from, to);
    if (!(farthest.error > least_)) return;
    const double rank = std::min({farthest.error, ceiling, 1e30});
    ranks_[farthest.point] = float(rank);
    split(from, farthest.point, rank);
    split(farthest.point, to, rank);
  }

 private:
  struct Chord {
    std::size_t from, to;
    double squaredLength;
    /// Worlds to a metre, where it is greatest.
    double meter;
  };

  struct Farthest {
    std::size_t point;
    double error;
  };

  /// Two points at a time, with no branch on what it finds. Where they are odd in number, the last is paired
  /// with itself.
  template <bool HasValues, bool HasLooks>
  Farthest findFarthest(std::size_t from, std::size_t to) const {
    const Vec2* places = map_.places.data();
    const float* values = map_.values.data();
    const bool hasValues = HasValues && !map_.values.empty();
    const Vec2 start = places[from];
    const Vec2 span = places[to] - start;
    Chord chord{from, to, dot(span, span), 0};
    if (HasLooks && (map_.options.meters || !map_.heights.empty())) {
      chord.meter = std::max(magnificationAt(start.y), magnificationAt(places[to].y)) / circumference;
    }
    const Vec2 toShare = span * (chord.squaredLength > resolution * resolution ? 1 / chord.squaredLength : 0);
    const double firstValue = hasValues ? values[from] : 0;
    const double valueSpan = hasValues ? values[to] - firstValue : 0;
    const double shiftPerValue = hasValues ? 1 / std::max(std::abs(valueSpan), 1e-100) : 0;
    const double unseenValue = map_.unseenValue;
    const std::size_t middle = (from + to) / 2;
    F64x2 greatest{}, where{};
    F64x2 numbers{double(from + 1), double(from + 2)};
    for (std::size_t point = from + 1; point < to; point += 2, numbers += 2) {
      const std::size_t next = std::min(point + 1, to - 1);
      const auto one = simd::load<F64x2>(places + point);
      const auto other = simd::load<F64x2>(places + next);
      const F64x2 x = __builtin_shufflevector(one, other, 0, 2) - start.x;
      const F64x2 y = __builtin_shufflevector(one, other, 1, 3) - start.y;
      const F64x2 t = simd::min(simd::max(x * toShare.x + y * toShare.y, F64x2{}), simd::splat(1.0));
      const F64x2 gapX = x - t * span.x;
      const F64x2 gapY = y - t * span.y;
      F64x2 errors = gapX * gapX + gapY * gapY;
      F64x2 shift{};
      if (hasValues) {
        const F64x2 stray = simd::abs(F64x2{values[point], values[next]} - (firstValue + t * valueSpan));
        shift = stray > unseenValue ? simd::min(stray * shiftPerValue, simd::splat(mostColorShift)) : shift;
      }
      if constexpr (HasLooks) {
        errors += F64x2{looksError(chord, point, t[0], shift[0]), looksError(chord, next, t[1], shift[1])};
      } else if constexpr (HasValues) {
        errors += shift * shift * chord.squaredLength;
      }
      // Of equal errors one near the middle is taken, which keeps the splits even.
      where = (point <= middle ? errors >= greatest : errors > greatest) ? numbers : where;
      greatest = simd::max(greatest, errors);
    }
    const int lane = greatest[1] > greatest[0] ? 1 : 0;
    return {std::min(std::size_t(where[lane]), to - 1), greatest[lane]};
  }

  /// What leaving out a point costs in all but its place, as a squared distance on the map.
  double looksError(const Chord& chord, std::size_t point, double t, double valueShift) const {
    const auto strayOf = [&](const auto& column) {
      return column.empty() ? 0 : std::abs(column[point] - mix(column[chord.from], column[chord.to], t));
    };
    const auto shiftOf = [&](const auto& column) {
      const double stray = strayOf(column);
      if (stray == 0) return 0.0;
      return stray / std::max(stray, std::abs(double(column[chord.to]) - column[chord.from]));
    };
    const double width = strayOf(map_.widths);
    const double offset = strayOf(map_.offsets);
    if (!map_.options.meters && std::max(width, offset) > unseenPixels) return INFINITY;
    const double sideways =
        (strayOf(map_.heights) + (map_.options.meters ? width / 2 + offset : 0)) * chord.meter;
    const double shift =
        std::max(colorStrays(chord, point, t) ? mostColorShift : valueShift, shiftOf(map_.times));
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
