#pragma once

#include <cmath>
#include <vector>

#include "raystroke/stroke.hpp"
#include "support/random.hpp"

namespace raystroke::test {

/// Seeded lines full of repeats, reversals, sharp corners and segments far shorter than the width.
struct AwkwardLines {
  std::vector<double> coords;
  std::vector<std::uint32_t> offsets{0};

  AwkwardLines(Random& random, int count, int mostPoints) {
    for (int line = 0; line < count; ++line) {
      const bool onGrid = random.integer(0, 3) == 0;
      const auto place = [onGrid](Vec2 point) {
        return onGrid ? Vec2{std::round(point.x), std::round(point.y)} : point;
      };
      std::vector<Vec2> points{place(random.vec2(5))};
      double heading = random.uniform(0, 7);
      for (int left = random.integer(0, mostPoints - 1); left > 0; --left) {
        const int kind = random.integer(0, 9);
        heading += kind < 5    ? random.uniform(-3.2, 3.2)
                   : kind < 7  ? random.uniform(-0.3, 0.3)
                   : kind == 7 ? 3.1
                               : 0;
        const Vec2 step = Vec2{std::cos(heading), std::sin(heading)} * std::pow(10, random.uniform(-1.5, 1));
        const bool revisit = random.integer(0, 6) == 0;
        const int back = std::min(random.integer(1, 2), int(points.size()));
        points.push_back(revisit ? points[points.size() - back] : place(points.back() + step));
      }
      if (random.integer(0, 4) == 0) points.push_back(points.front());
      for (const Vec2 point : points) coords.insert(coords.end(), {point.x, point.y});
      offsets.push_back(coords.size() / 2);
    }
  }

  Lines view() const { return {coords, offsets}; }
};

/// Seeded options, with the storage that they point into.
struct AwkwardStyle {
  std::vector<double> widths, dash;
  StrokeOptions options;

  AwkwardStyle(const AwkwardStyle&) = delete;
  AwkwardStyle(Random& random, std::size_t points, bool styled) {
    options.width = std::pow(10, random.uniform(-0.7, 1));
    options.join = Join(random.integer(0, 2));
    options.cap =
        random.integer(0, 3) == 0 && options.join == Join::Round ? Cap::Round : Cap(random.integer(0, 2));
    options.miterLimit = random.integer(0, 1) ? 4 : random.uniform(1, 30);
    options.precision = Precision(random.integer(0, 1));
    if (random.integer(0, 4) == 0) options.closed = random.integer(0, 1);
    if (random.integer(0, 2) == 0) options.tolerance = options.width * std::pow(10, random.uniform(-3.5, -1));
    if (!styled) return;
    options.distances = random.integer(0, 1);
    if (random.integer(0, 1)) {
      for (std::size_t point = 0; point < points; ++point) {
        const int kind = random.integer(0, 7);
        widths.push_back(kind == 0 ? 0 : kind < 4 ? options.width : options.width * random.uniform(0, 2));
      }
    }
    if (random.integer(0, 1)) {
      for (int left = random.integer(1, 4); left > 0; --left)
        dash.push_back(random.integer(0, 5) ? random.uniform(0.5, 8) : 0);
      options.dashOffset = random.integer(0, 1) ? 0 : random.uniform(-20, 20);
    }
    options.widths = widths;
    options.dash = dash;
  }
};

}  // namespace raystroke::test
