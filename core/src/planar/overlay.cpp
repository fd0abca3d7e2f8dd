#include "planar/overlay.hpp"

namespace raystroke::planar {

namespace {

constexpr std::uint32_t crossingLimit = 50'000'000;
constexpr std::size_t parts = 8;
/// More shapes than this always go in parts, which bounds the memory of one sweep.
constexpr std::size_t mostAtOnce = 1 << 17;
/// The pass from which all points move to ever coarser grids.
constexpr int lastResort = 24;

}  // namespace

bool Overlay::resolve(Rule rule) { return settle({rule, crossingLimit, 0}); }

bool Overlay::resolveIfSparse(Rule rule) { return settle({rule, 512, 4}); }

// Rounding a crossing bends its edges, which can make new crossings, so we sweep until a pass finds none.
// That pass proves the result valid. It is nearly always the second. Later ones pull crossings onto vertices
// from further and further away, and the last resort would end in a single point, so the loop always ends.
bool Overlay::settle(PlaneSweep::Options options) {
  double coarseStep = 1;
  for (int pass = 1;; ++pass) {
    const PlaneSweep::Outcome outcome = sweep_.run(input_, options);
    if (outcome != PlaneSweep::Outcome::Redrawn) return outcome == PlaneSweep::Outcome::Settled;
    std::swap<Graph>(input_, sweep_.output());
    options = {options.rule == Rule::NonZero ? Rule::Positive : options.rule, crossingLimit, 0, 0.5 * pass,
               true};
    if (pass < lastResort) continue;
    coarseStep *= 2;
    for (Vec2& point : input_.points) point = rounded(point / coarseStep) * coarseStep;
  }
}

bool Overlay::unite(const Shapes& shapes, std::size_t first, std::size_t last, Rule rule) {
  const std::size_t count = last - first;
  if (count <= mostAtOnce) {
    shapes.draw(first, last, begin());
    if (count <= 2 * parts) return resolve(rule);
    if (resolveIfSparse(rule)) return true;
  }
  const std::size_t share = count < parts * parts ? parts : (count + parts - 1) / parts;
  Graph outlines;
  for (std::size_t start = first; start < last; start += share) {
    if (!unite(shapes, start, start + share < last ? start + share : last, rule)) return false;
    outlines.append(result());
  }
  input_ = std::move(outlines);
  return resolve(rule);
}

}  // namespace raystroke::planar
