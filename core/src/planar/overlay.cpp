#include "planar/overlay.hpp"

#include <algorithm>

#include "math/observe.hpp"
#include "planar/crossing_estimate.hpp"

namespace raystroke::planar {

namespace {

constexpr std::uint32_t crossingLimit = 50'000'000;
constexpr std::size_t parts = 8;
/// These bound the memory of one sweep. More shapes go in parts, unless a sample shows that parts would not
/// help and that the edges are few enough.
constexpr std::size_t maxShapesPerSweep = 1 << 17;
constexpr double maxEdgesPerSweep = 1 << 22;
/// The pass from which all points move to ever coarser grids.
constexpr int firstCoarsePass = 24;

}  // namespace

bool Overlay::resolve(Rule rule) {
  // Fewer edges cannot reach the limit.
  if (input_.edges.size() > 10'000) {
    if (resolveIfSparse(rule)) return true;
    if (surelyCrossesMoreThan(input_, crossingLimit)) return false;
  }
  return sweepUntilNoded({.rule = rule, .work = crossingLimit});
}

bool Overlay::resolveIfSparse(Rule rule) {
  return sweepUntilNoded({.rule = rule, .work = 512, .workPerVertex = 4});
}

// Rounding a crossing bends its edges, which can make new crossings, so we sweep until a pass finds none.
// That pass proves the result valid. It is nearly always the second. Later ones snap crossings to vertices
// from further and further away, and the coarser grids would end in a single point, so the loop always ends.
bool Overlay::sweepUntilNoded(PlaneSweep::Options options) {
  double coarseStep = 1;
  for (int pass = 1;; ++pass) {
    const PlaneSweep::Outcome outcome = sweep_.run(input_, options);
    RAYSTROKE_OBSERVE("planar.pass", pass, outcome == PlaneSweep::Outcome::Noded);
    if (pass == 1) wasSimple_ = outcome == PlaneSweep::Outcome::Noded && sweep_.work() == 0;
    if (outcome != PlaneSweep::Outcome::Rounded) return outcome == PlaneSweep::Outcome::Noded;
    std::swap<Graph>(input_, sweep_.output());
    const Rule rule = options.rule == Rule::TopLayer ? Rule::TopLayer : Rule::Positive;
    options = {.rule = rule, .work = crossingLimit, .snapDistance = 0.5 * pass, .nearlySorted = true};
    if (pass < firstCoarsePass) continue;
    coarseStep *= 2;
    for (Vec2& point : input_.points) point = math::rounded(point / coarseStep) * coarseStep;
  }
}

// Where most edges are on the outline, the parts together are as large as the whole, and are swept twice.
bool Overlay::suitsOneSweep(const Shapes& shapes, std::size_t first, std::size_t count, Rule rule) {
  if (count <= maxShapesPerSweep) return true;
  constexpr std::size_t runs = 16, runLength = 128;
  Graph& sample = begin();
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t start = first + count / runs * run;
    shapes.draw(start, start + runLength, sample);
  }
  const std::size_t drawn = sample.edges.size();
  return double(drawn) * double(count) <= maxEdgesPerSweep * runs * runLength && resolveIfSparse(rule) &&
         2 * result().edges.size() > drawn;
}

bool Overlay::unite(const Shapes& shapes, std::size_t first, std::size_t last, Rule rule) {
  const std::size_t count = last - first;
  if (suitsOneSweep(shapes, first, count, rule)) {
    shapes.draw(first, last, begin());
    if (count <= 2 * parts) return resolve(rule);
    if (resolveIfSparse(rule)) return true;
    if (outlineSurelyCrossesMoreThan(input_, crossingLimit)) return false;
  }
  const std::size_t share = count < parts * parts ? parts : (count + parts - 1) / parts;
  Graph outlines;
  for (std::size_t start = first; start < last; start += share) {
    if (!unite(shapes, start, std::min(start + share, last), rule)) return false;
    outlines.append(result());
  }
  input_ = std::move(outlines);
  return resolve(rule);
}

}  // namespace raystroke::planar
