#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <numbers>

#include "stroke/awkward_lines.hpp"
#include "stroke/stroke_checks.hpp"
#include "support/planar_checks.hpp"

using namespace raystroke;
using namespace raystroke::test;
using Catch::Matchers::WithinAbs;

namespace {

double marginOf(const StrokeOptions& options) {
  return options.precision == Precision::Float32 ? 1e-4 : 1e-7;
}

void checkSeeds(Overlap overlap, bool styled, int seeds) {
  for (int seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Some lines are long enough to span several batches of the table.
    const AwkwardLines lines(random, random.integer(1, 3), seed % 50 == 0 ? 300 : 8);
    AwkwardStyle style(random, lines.view().pointCount(), styled);
    style.options.overlap = overlap;
    style.options.normals = styled && overlap == Overlap::Allow && seed % 3 == 0;
    const auto triangles = stroke(lines.view(), style.options);
    REQUIRE(triangles);
    REQUIRE(faultInStroke(*triangles, lines.view(), style.options, marginOf(style.options), 60) == "");
  }
}

template <class T>
bool same(const Array<T>& a, const Array<T>& b) {
  return std::ranges::equal(a, b);
}

}  // namespace

TEST_CASE("fast strokes cover SVG's shape, with no gap and no spill") {
  checkSeeds(Overlap::Allow, false, 400);
  checkSeeds(Overlap::Allow, true, 400);
}

TEST_CASE("covered-once strokes cover the same shape, and only once") {
  const Overlap overlap = GENERATE(Overlap::OncePerLine, Overlap::Once);
  checkSeeds(overlap, false, 50);
  checkSeeds(overlap, true, 100);
}

TEST_CASE("the checks notice a stroke that is too wide, too narrow or covered twice") {
  const double coords[] = {0, 0, 10, 0, 0, 1};
  const Triangles triangles = *stroke({coords}, {.width = 2});
  CHECK(faultInStroke(triangles, {coords}, {.width = 1.8}, 1e-4, 300).starts_with("spill"));
  CHECK(faultInStroke(triangles, {coords}, {.width = 2.2}, 1e-4, 300).starts_with("gap"));
  CHECK(faultInStroke(triangles, {coords}, {.width = 2, .overlap = Overlap::OncePerLine}, 1e-4, 300)
            .starts_with("overlap"));
}

TEST_CASE("normals give the exact stroke of any other width") {
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const AwkwardLines lines(random, 1, 8);
    AwkwardStyle style(random, 0, false);
    StrokeOptions& options = style.options;
    options.normals = true;
    options.precision = Precision::Float64;
    options.tolerance.reset();
    Triangles triangles = *stroke(lines.view(), options);
    const double width = options.width * std::pow(10, random.uniform(-1, 1.5));
    for (std::size_t index = 0; index < triangles.normals.size(); ++index) {
      triangles.positions64[index] += triangles.normals[index] * (width - options.width) / 2;
    }
    options.width = width;
    REQUIRE(faultInStroke(triangles, lines.view(), options, 1e-3, 60) == "");
  }
}

TEST_CASE("where every corner has room, fast triangles meet edge to edge and do not overlap") {
  Random random(1);
  std::vector<double> coords;
  for (int point = 0; point < 300; ++point)
    coords.insert(coords.end(), {10.0 * point, random.uniform(-6, 6)});
  const auto triangles = stroke({coords}, {.width = 2,
                                           .join = GENERATE(Join::Miter, Join::Bevel, Join::Round),
                                           .cap = GENERATE(Cap::Square, Cap::Round),
                                           .distances = GENERATE(false, true),
                                           .precision = Precision::Float64});
  CHECK(meshProblem(*triangles) == "");
}

TEST_CASE("both precisions give the same triangles") {
  Random random(2);
  const AwkwardLines lines(random, 20, 200);
  StrokeOptions options{.width = 1, .join = GENERATE(Join::Miter, Join::Round), .cap = Cap::Round};
  const Triangles single = *stroke(lines.view(), options);
  options.precision = Precision::Float64;
  const Triangles exact = *stroke(lines.view(), options);
  CHECK(same(single.indices, exact.indices));
  CHECK(std::ranges::equal(single.positions, exact.positions64, {}, {},
                           [](double value) { return float(value); }));
}

TEST_CASE("a stroke taken in parts is the same stroke") {
  static Triangles whole;
  static int parts = 0;
  const TakePart take = [](Triangles& part) {
    whole.positions.append(Array(std::move(part.positions)));
    whole.indices.append(part.indices);
    whole.distances.append(part.distances);
    ++parts;
  };
  whole = {};
  parts = 0;
  Random random(3);
  const AwkwardLines lines(random, 12, 3000);
  const StrokeOptions options{
      .width = 1, .join = Join::Round, .closed = GENERATE(false, true), .distances = GENERATE(false, true)};
  Triangles last = *stroke(lines.view(), options, take);
  take(last);
  const Triangles expected = *stroke(lines.view(), options);
  CHECK(parts > 5);
  CHECK(same(whole.positions, expected.positions));
  CHECK(same(whole.indices, expected.indices));
  CHECK(same(whole.distances, expected.distances));
  CHECK(same(last.ranges, expected.ranges));
}

TEST_CASE("scaling by a power of two changes nothing but the scale") {
  Random random(4);
  const AwkwardLines lines(random, 10, 20);
  const double scale = GENERATE(0x1p-300, 0x1p-20, 0x1p80);
  AwkwardLines scaled = lines;
  for (double& value : scaled.coords) value *= scale;
  StrokeOptions options{
      .width = 2, .join = Join::Round, .distances = GENERATE(false, true), .precision = Precision::Float64};
  const Triangles expected = *stroke(lines.view(), options);
  options.width *= scale;
  const Triangles triangles = *stroke(scaled.view(), options);
  CHECK(same(triangles.indices, expected.indices));
  CHECK(areaOf(triangles) == areaOf(expected) * scale * scale);
}

TEST_CASE("segments and widths that would underflow give finite triangles") {
  const double coords[] = {0, 0, 5e-324, 0, 1e-200, 1e-170, 1e30, 0, 0, 0, 0, -1e-160};
  const StrokeOptions options{.width = GENERATE(1e-323, 1e-300, 1.0, 1e30),
                              .join = GENERATE(Join::Miter, Join::Round),
                              .miterLimit = HUGE_VAL,
                              .distances = GENERATE(false, true)};
  const Result<Triangles> triangles = stroke({coords}, options);
  CAPTURE(options.width, options.join, triangles ? "" : triangles.error().problem);
  REQUIRE(triangles);
  CHECK(faultInArrays(*triangles, {coords}, options, 1e30) == "");
}

TEST_CASE("a round-capped segment has the area of a capsule, within the tolerance") {
  const double coords[] = {1, 2, 4, 6};
  const double tolerance = GENERATE(0.1, 1e-3, 1e-7);
  const auto triangles = stroke(
      {coords}, {.width = 2, .cap = Cap::Round, .tolerance = tolerance, .precision = Precision::Float64});
  const double lost = std::numbers::pi * tolerance;
  CHECK_THAT(areaOf(*triangles), WithinAbs(10 + std::numbers::pi - lost, lost));
}

TEST_CASE("bad input is named") {
  const double coords[] = {0, 0, 1, 1};
  const double withNaN[] = {0, 0, 1, NAN, 2, 2};
  const double one[] = {1};
  const std::uint32_t backward[] = {0, 2, 1};
  const auto subject = [](const Result<Triangles>& result) {
    return std::string(result ? "" : result.error().subject);
  };
  CHECK(stroke({withNaN}, {}).error().index == 3);
  CHECK(subject(stroke({coords, backward}, {})) == "offsets");
  CHECK(subject(stroke({coords, {}, 0}, {})) == "stride");
  CHECK(subject(stroke({coords}, {.width = -1})) == "width");
  CHECK(subject(stroke({coords}, {.widths = one})) == "width");
  CHECK(subject(stroke({coords}, {.miterLimit = NAN})) == "miterLimit");
  CHECK(subject(stroke({coords}, {.tolerance = 0})) == "tolerance");
  CHECK(subject(stroke({coords}, {.dash = withNaN})) == "dash");
  CHECK(stroke({coords}, {.cap = Cap::Round, .tolerance = 1e-300}).error().code == ErrorCode::LimitExceeded);
}

TEST_CASE("a long smooth line with a few sharp corners is the same wherever the batches cut it") {
  for (int seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<double> coords{0, 0};
    double heading = 0;
    for (int point = 1; point < 400; ++point) {
      heading += random.integer(0, 39) == 0 ? random.uniform(-3, 3) : random.uniform(-0.2, 0.2);
      coords.insert(coords.end(), {coords.end()[-2] + std::cos(heading), coords.back() + std::sin(heading)});
    }
    const StrokeOptions options{.width = 1,
                                .join = Join(seed % 3),
                                .cap = Cap(seed / 3 % 3),
                                .closed = seed % 2 == 0,
                                .precision = Precision::Float64,
                                .origin = Vec2{}};
    const Triangles alone = *stroke(Lines{coords}, options);
    REQUIRE(faultInStroke(alone, Lines{coords}, options, marginOf(options), 60) == "");

    // A zigzag before it moves the cuts, and leaves the batch before rough.
    const int before = random.integer(2, 140);
    std::vector<double> both;
    for (int point = 0; point < before; ++point) both.insert(both.end(), {point * 0.1, point % 2 * 3.0});
    both.insert(both.end(), coords.begin(), coords.end());
    const std::vector<std::uint32_t> offsets{0, std::uint32_t(before), std::uint32_t(before + 400)};
    const Triangles together = *stroke(Lines{both, offsets}, options);
    REQUIRE(std::ranges::equal(std::span(together.indices).subspan(together.ranges[1]), alone.indices,
                               [&](std::size_t ours, std::size_t theirs) {
                                 return together.position(ours) == alone.position(theirs);
                               }));
  }
}
