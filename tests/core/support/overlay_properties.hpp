#pragma once

#include "planar_properties.hpp"
#include "raystroke/overlay.hpp"

namespace raystroke::test {

/// Each path is a polygon: the first half of them one operand, and the rest the other.
inline std::string overlayProblem(const std::vector<Path>& rings, Random& random) {
  const Paths input(rings);
  std::vector<std::uint32_t> offsets(rings.size() + 1);
  for (std::uint32_t index = 0; index < offsets.size(); ++index) offsets[index] = index;
  const std::size_t half = (rings.size() + 1) / 2;
  const PolygonsView a{input.view(), std::span(offsets).first(half + 1)};
  const PolygonsView b{input.view(), std::span(offsets).subspan(half)};
  double extent = 0;
  for (std::size_t index = 0; index < a.rings.pointCount(); ++index) {
    extent = std::max(extent, length(a.rings.point(index) - a.rings.point(0)));
  }
  const double rounding = 1e-11 * magnitudeOf(a.rings);

  for (const Operation operation :
       {Operation::Union, Operation::Intersection, Operation::Difference, Operation::Xor}) {
    const auto truth = [&](Vec2 point) {
      const bool inA = coverage(a, point) > 0, inB = coverage(b, point) > 0;
      const bool answers[] = {inA || inB, inA && inB, inA && !inB, inA != inB};
      return answers[int(operation)];
    };
    for (const bool dissolve : {true, false}) {
      const auto result = overlay(a, b, operation, dissolve);
      const bool isOffered =
          dissolve || operation == Operation::Intersection || operation == Operation::Difference;
      if (result.ok() != isOffered) return "the wrong calls are refused";
      if (!isOffered) continue;
      if (auto problem = dissolve ? polygonProblem(*result) : ""; !problem.empty()) return problem;
      const auto covered = [&](Vec2 point) {
        return std::min(coverage(result->view(), point), dissolve ? 2 : 1);
      };
      // The probes lie near the rings, but not on them, where slivers may have gone either way.
      for (int probe = 0; probe < 20 && a.rings.pointCount() > 0; ++probe) {
        const Vec2 point =
            a.rings.point(random.integer(0, int(a.rings.pointCount()) - 1)) + random.vec2(extent / 4);
        if (extent > 1e6 * rounding && covered(point) != int(truth(point)))
          return "a point is on the wrong side";
      }
    }
  }
  return clip(a.rings, b).ok() && clip(a.rings, b, Keep::Outside).ok() ? "" : "a clip is refused";
}

}  // namespace raystroke::test
