#include "planar/crossing_estimate.hpp"

#include <algorithm>

#include "planar/predicates.hpp"

namespace raystroke::planar {

namespace {

/// A count that chance is most unlikely to have raised to `hits`: four standard deviations below it.
double lowerBound(double hits) { return hits - 4 * std::sqrt(hits); }

struct CrossingSample {
  struct Pair {
    Segment a, b;
  };
  Array<Pair> crossings;
  /// Of the whole graph, for each one found.
  double weight = 0;

  bool exceeds(double limit) const { return lowerBound(double(crossings.size())) * weight > limit; }
};

Segment segmentOf(const Graph& graph, const Edge& edge) {
  return {graph.points[edge.from], graph.points[edge.to] - graph.points[edge.from]};
}

bool straddles(const Segment& a, const Segment& b) { return a.side(b.start) * a.side(b.end()) < 0; }

CrossingSample sampleCrossings(const Graph& graph, double limit) {
  const std::uint64_t count = graph.edges.size();
  const double pairs = double(count) * double(count) / 2;
  if (pairs <= limit) return {};
  // Enough to find a thousand crossings in a graph that is just at the limit.
  const auto trials = std::uint32_t(std::min(1000 * pairs / limit, 2e6));
  CrossingSample sample{{}, pairs / trials};
  std::uint64_t state = 1;
  const auto randomEdge = [&] {
    // Knuth's linear congruential generator for MMIX.
    state = state * 6364136223846793005U + 1442695040888963407U;
    return segmentOf(graph, graph.edges[(state >> 32) * count >> 32]);
  };
  for (std::uint32_t trial = 0; trial < trials && sample.crossings.size() < 100'000; ++trial) {
    const Segment a = randomEdge();
    const Segment b = randomEdge();
    if (straddles(a, b) && straddles(b, a)) sample.crossings.push_back({a, b});
  }
  return sample;
}

bool isOnOutline(const Graph& graph, const CrossingSample::Pair& pair) {
  const auto& [a, b] = pair;
  const Vec2 point = a.start + a.along * (cross(b.start - a.start, b.along) / cross(a.along, b.along));
  const Vec2 alongA = math::normalized(a.along) * roundingMargin;
  const Vec2 alongB = math::normalized(b.along) * roundingMargin;
  int covered = 0;
  for (const Vec2 toFace : {alongA + alongB, alongA - alongB, alongB - alongA, -alongA - alongB}) {
    const int winding = graph.windingAt(point + toFace);
    // The four faces differ by two at most.
    if (winding > 2) return false;
    covered += winding > 0;
  }
  return covered == 1 || covered == 3;
}

}  // namespace

bool surelyCrossesMoreThan(const Graph& graph, double limit) {
  return sampleCrossings(graph, limit).exceeds(limit);
}

bool outlineSurelyCrossesMoreThan(const Graph& graph, double limit) {
  const CrossingSample sample = sampleCrossings(graph, limit);
  if (!sample.exceeds(limit)) return false;
  const std::size_t trials = std::min<std::size_t>(sample.crossings.size(), 256);
  double onOutline = 0;
  for (std::size_t trial = 0; trial < trials; ++trial) {
    onOutline += isOnOutline(graph, sample.crossings[trial]);
    // Deep overlap, which is what uniting in parts is for, shows at once.
    if (trial == 15 && onOutline == 0) return false;
  }
  return lowerBound(onOutline) / double(trials) * double(sample.crossings.size()) * sample.weight > limit;
}

}  // namespace raystroke::planar
