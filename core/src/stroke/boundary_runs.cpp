#include "stroke/boundary_runs.hpp"

#include "math/sort.hpp"

namespace raystroke::detail::stroke {

namespace {

using planar::Part;

/// Where the ring leaps farthest back along the line, which is where a closed offset starts.
std::uint32_t seamOf(const Run& ring, Part side) {
  std::uint32_t seam = 0;
  std::int64_t farthest = 0;
  for (std::uint32_t index = 1; index <= ring.ringSize; ++index) {
    const std::int64_t step = std::int64_t(ring.edge(index).point) - ring.edge(index - 1).point;
    const std::int64_t leap = side == Part::Left ? step : -step;
    if (leap <= farthest) continue;
    farthest = leap;
    seam = index;
  }
  return seam;
}

void addRuns(const Run& ring, Part side, Array<Run>& runs) {
  const auto breaksAt = [&](std::uint32_t index) {
    return ring.edge(index).part != side && ring.edge(index).part != Part::Spoke;
  };
  std::uint32_t start = 0;
  while (start < ring.ringSize && !breaksAt(start)) ++start;

  Run run = ring;
  const std::uint32_t end = start + ring.ringSize;
  for (std::uint32_t index = start + 1; index <= end; ++index) {
    if (ring.edge(index).part == side) {
      if (run.count == 0) run.first = index;
      run.count = index - run.first + 1;
    }
    if (run.count == 0 || !(breaksAt(index) || index == end)) continue;
    if (start == ring.ringSize) {
      run.first = seamOf(ring, side);
      run.count = ring.ringSize;
    }
    run.order = run.edge(side == Part::Left ? run.count - 1 : 0).point;
    runs.push_back(run);
    run.count = 0;
  }
}

}  // namespace

Array<Run> runsOf(const planar::Boundary& boundary, Part side) {
  Array<Run> runs;
  const Array<std::uint32_t>& offsets = boundary.ringOffsets;
  for (std::size_t ring = 0; ring + 1 < offsets.size(); ++ring) {
    addRuns({&boundary.edges[offsets[ring]], offsets[ring + 1] - offsets[ring], 0, 0, 0}, side, runs);
  }
  math::stableSort(runs.data(), runs.size(), [](const Run& a, const Run& b) { return a.order < b.order; });
  return runs;
}

}  // namespace raystroke::detail::stroke
