#pragma once

#include "support/planar_properties.hpp"

namespace raystroke::test {

/// A path about ten across, of a kind that trips planar engines.
inline Path awkwardPath(Random& random, int most) {
  const int kind = random.integer(0, 8);
  const double jitter = std::pow(10, random.integer(-14, -1));
  const Vec2 axis = random.vec2(1);
  const auto whole = [&](int reach) {
    return Vec2{double(random.integer(-reach, reach)), double(random.integer(-reach, reach))};
  };
  Path path{whole(3)};
  double heading = 0;
  for (int count = random.integer(0, most); count > 0; --count) {
    const Vec2 last = path.back();
    heading += random.uniform(-1, 1);
    const Vec2 ahead{std::cos(heading), std::sin(heading)};
    const Vec2 next[] = {
        whole(3),                        // collinear overlaps and shared points
        whole(3) + random.vec2(jitter),  // near misses of those
        last + (count % 2 ? Vec2{whole(3).x, 0} : Vec2{0, whole(3).y}),  // city blocks
        axis * random.uniform(-5, 5) + random.vec2(jitter),              // back and forth, nearly parallel
        count % 2 ? ahead * 5 : -last,                                   // many edges through one point
        last + random.vec2(random.integer(0, 5) ? jitter : 3),           // a GPS fix that stands still
        last + ahead * 0.2,                                        // much wider than its segments are long
        path[random.integer(0, int(path.size()) - 1)] + whole(1),  // retraced
        random.vec2(5),
    };
    path.push_back(next[kind]);
  }
  if (random.integer(0, 3) == 0) path.push_back(path.front());
  return path;
}

/// One to three awkward paths with any style, at any scale, some of them in Web Mercator metres.
inline StrokeShape awkwardShape(Random& random) {
  StrokeShape shape;
  const int most = random.integer(0, 9) == 0 ? 80 : 12;
  for (int count = random.integer(0, 2) ? 1 : random.integer(2, 3); count > 0; --count)
    shape.paths.push_back(awkwardPath(random, most));
  shape.radius = random.integer(0, 1) ? random.integer(1, 6) / 2.0 : std::pow(10, random.uniform(-2, 1.5));
  if (random.integer(0, 1)) {
    shape.options.join = Join(random.integer(0, 2));
    shape.options.cap = Cap(random.integer(0, 2));
    shape.options.miterLimit = random.uniform(1, 10);
  }
  const int frame = random.integer(0, 5);
  const double scale = frame == 0 ? 1e-6 : frame == 1 ? 1e6 : 1;
  const Vec2 shift = frame == 2 ? Vec2{-9'755'000.25, 5'143'000.75} : Vec2{0, 0};
  for (Path& path : shape.paths) {
    for (Vec2& point : path) point = point * scale + shift;
  }
  shape.radius *= scale;
  if (random.integer(0, 2) == 0)
    shape.options.tolerance = shape.radius * std::pow(10, random.uniform(-3, -0.5));
  return shape;
}

/// Puts the shape of one seed through everything that the engine does.
inline std::string awkwardProblem(std::uint64_t seed) {
  Random random(seed);
  StrokeShape shape = awkwardShape(random);
  std::string problems;
  const auto note = [&](const char* call, const std::string& problem) {
    if (!problem.empty()) problems += std::string(call) + ": " + problem + ". ";
  };
  note("buffer", lineBufferProblem(shape, random));
  note("coverOnce", coverProblem(shape, Precision(seed % 2), seed % 4 < 2, random));
  if (seed % 3 == 0) note("repair", repairProblem(shape.paths, random));
  if (seed % 3 == 1)
    note("polygon buffer", polygonBufferProblem(shape.paths, seed % 2 ? shape.radius : -shape.radius / 4,
                                                shape.options, random));
  shape.side = seed % 2 ? BufferSide::Left : BufferSide::Right;
  if (seed % 3 == 2) note("one side", lineBufferProblem(shape, random));
  return problems;
}

}  // namespace raystroke::test
