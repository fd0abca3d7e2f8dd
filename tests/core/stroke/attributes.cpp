#include <catch2/catch_test_macros.hpp>

#include "stroke/awkward_lines.hpp"
#include "stroke/stroke_checks.hpp"

using namespace raystroke;
using namespace raystroke::test;

namespace {

/// Awkward lines whose z holds for a while and then changes, also on repeated points. Red is z too.
struct ShadedLines {
  std::vector<double> coords;
  std::vector<std::uint32_t> offsets;
  std::vector<std::uint8_t> colors;

  ShadedLines(Random& random, int count, int mostPoints) {
    const AwkwardLines flat(random, count, mostPoints);
    offsets = flat.offsets;
    std::uint8_t shade = 0;
    for (std::size_t at = 0; at < flat.coords.size(); at += 2) {
      if (random.integer(0, 2) == 0) shade = std::uint8_t(random.integer(0, 255));
      coords.insert(coords.end(), {flat.coords[at], flat.coords[at + 1], double(shade)});
      colors.insert(colors.end(), {shade, 7, std::uint8_t(255 - shade), 255});
    }
  }

  Lines view() const { return {coords, offsets, 3}; }
};

/// Whether a triangle has the values of one point of the line all over, or those of one segment where it
/// lies.
bool followsLine(const Triangles& triangles, std::size_t index, const Lines& line, bool ring) {
  const auto allVertices = [&](const auto& isRight) {
    return std::ranges::all_of(std::span(&triangles.indices[index], 3), isRight);
  };
  const auto has = [&](std::uint32_t vertex, double distance, double z) {
    return std::abs(triangles.distances[vertex] - distance) < 1e-3 &&
           std::abs(triangles.z[vertex] - z) < 1e-2 && std::abs(triangles.colors[4 * vertex] - z) <= 1 &&
           std::abs(triangles.colors[4 * vertex + 2] + z - 255) <= 1;
  };
  double before = 0;
  for (std::size_t from = 0, count = line.pointCount(); from < count; ++from) {
    const std::size_t to = from + 1 < count ? from + 1 : ring ? 0 : from;
    const Vec2 step = line.point(to) - line.point(from);
    const double span = length(step);
    const auto isAt = [&](std::size_t point, double distance) {
      return allVertices([&](std::uint32_t vertex) { return has(vertex, distance, line.z(point)); });
    };
    const auto isOnSegment = [&](std::uint32_t vertex) {
      const double along = dot(triangles.position(vertex) + triangles.origin - line.point(from), step) / span;
      return along > -1e-6 && along < span + 1e-6 &&
             has(vertex, before + along, line.z(from) + (line.z(to) - line.z(from)) * along / span);
    };
    if (isAt(from, before) || isAt(to, before + span) || (span > 0 && allVertices(isOnSegment))) return true;
    before += span;
  }
  return false;
}

/// The z of each triangle that has `point` well inside.
std::vector<double> heightsAt(const Triangles& triangles, Vec2 point) {
  std::vector<double> heights;
  for (std::size_t index = 0; index < triangles.indices.size(); index += 3) {
    const auto [a, b, c] = cornersAt(triangles, index);
    if (Corners{a, b, c}.depth(point) <= 0) continue;
    const auto z = [&](std::size_t corner) { return triangles.z[triangles.indices[index + corner]]; };
    heights.push_back((z(0) * Corners{point, b, c}.area() + z(1) * Corners{a, point, c}.area() +
                       z(2) * Corners{a, b, point}.area()) /
                      Corners{a, b, c}.area());
  }
  return heights;
}

}  // namespace

TEST_CASE("attributes are linear along each segment and constant over each join and cap") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const ShadedLines line(random, 1, seed % 40 == 0 ? 300 : 8);
    AwkwardStyle style(random, line.view().pointCount(), true);
    StrokeOptions& options = style.options;
    options.colors = line.colors;
    options.distances = true;
    options.precision = Precision::Float64;
    // The sides of a hull lean, and the cap of a dash has the values of a place between two points.
    if (options.cap == Cap::Round) options.widths = {};
    if (options.cap != Cap::Butt) options.dash = {};
    const Triangles triangles = *stroke(line.view(), options);
    REQUIRE(faultInStroke(triangles, line.view(), options, 1e-7, 30) == "");
    const bool ring = options.outline().isRing(line.view(), 0);
    for (std::size_t index = 0; index < triangles.indices.size(); index += 3) {
      CAPTURE(index);
      if (cornersAt(triangles, index).area() > 1e-9)
        REQUIRE(followsLine(triangles, index, line.view(), ring));
    }
  }
}

TEST_CASE("corners share their vertices where nothing changes, and that changes no value") {
  std::size_t shared = 0, apart = 0, compared = 0;
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const ShadedLines line(random, 1, 20);
    AwkwardStyle style(random, 0, false);
    style.options.precision = Precision::Float64;
    const Triangles few = *stroke(line.view(), style.options);
    REQUIRE(faultInStroke(few, line.view(), style.options, 1e-7, 30) == "");
    style.options.distances = true;
    const Triangles many = *stroke(line.view(), style.options);
    shared += few.vertexCount();
    apart += many.vertexCount();
    for (std::size_t point = 0; point < line.view().pointCount(); ++point) {
      const Vec2 sample = line.view().point(point) + random.vec2(style.options.width / 2);
      const std::vector<double> expected = heightsAt(many, sample);
      for (const double z : heightsAt(few, sample)) {
        REQUIRE(std::ranges::any_of(expected, [z](double other) { return std::abs(other - z) < 1e-2; }));
        ++compared;
      }
    }
  }
  CHECK(shared < apart);
  CHECK(compared > 1000);

  const double level[] = {0, 0, 5, 10, 0, 5, 10, 10, 5};
  CHECK(stroke({level, {}, 3}, {.width = 2})->vertexCount() == 6);
}

TEST_CASE("lines stroked together give the triangles that each gives alone") {
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const ShadedLines shaded(random, 80, seed % 10 == 0 ? 200 : 6);
    const bool styled = seed % 3 > 0;
    std::vector<double> flat, lineWidths;
    for (std::size_t at = 0; at < shaded.coords.size(); at += 3)
      flat.insert(flat.end(), {shaded.coords[at], shaded.coords[at + 1]});
    const Lines lines = styled && seed % 2 ? shaded.view() : Lines{flat, shaded.offsets};
    AwkwardStyle style(random, lines.pointCount(), styled);
    StrokeOptions& options = style.options;
    options.origin = Vec2{1, 2};
    options.normals = styled && seed % 5 == 0;
    if (options.widths.empty() && seed % 4 < 2) {
      for (std::size_t line = 0; line < lines.lineCount(); ++line)
        lineWidths.push_back(random.integer(0, 5) * 0.7);
      options.lineWidths = lineWidths;
    }
    if (seed % 4 == 1) options.lineColors = std::span(shaded.colors).first(4 * lines.lineCount());
    const Triangles together = *stroke(lines, options);

    for (std::size_t line = 0; line < lines.lineCount(); ++line) {
      CAPTURE(line);
      StrokeOptions own = options;
      own.lineWidths = {};
      if (!lineWidths.empty()) own.width = lineWidths[line];
      if (!options.lineColors.empty()) own.lineColors = options.lineColors.subspan(4 * line, 4);
      const Triangles alone = *stroke({lines.coords, lines.offsets.subspan(line, 2), lines.stride}, own);
      const auto indices =
          std::span<const std::uint32_t>(together.indices)
              .subspan(together.ranges[line], together.ranges[line + 1] - together.ranges[line]);
      REQUIRE(std::ranges::equal(indices, alone.indices, [&](std::size_t ours, std::size_t theirs) {
        const auto same = [&](const auto Triangles::* column, std::size_t size) {
          return (together.*column).empty() ||
                 std::equal(&(together.*column)[size * ours], &(together.*column)[size * ours] + size,
                            &(alone.*column)[size * theirs]);
        };
        return together.position(ours) == alone.position(theirs) && same(&Triangles::z, 1) &&
               same(&Triangles::distances, 1) && same(&Triangles::colors, 4) && same(&Triangles::normals, 2);
      }));
    }
  }
}
