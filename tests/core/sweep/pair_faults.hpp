#pragma once

#include "raystroke/sweep.hpp"
#include "sweep/oracle.hpp"

namespace raystroke::test {

/// A sweep of two shapes, and what the static test has to say about the kernel's answers.
struct PairCheck {
  Shape a;
  Motion motionA;
  Shape b;
  Motion motionB;
  int dimensions;
  /// The error allowed in a distance.
  double slack;
  /// The gap at which turning shapes may be stopped early, if they have lingered that near.
  double lingering = 0;
  Solid solidA = solidOf(a), solidB = solidOf(b);

  double distanceAt(double time) const {
    return signedDistance(solidA.at(motionA, time), solidB.at(motionB, time), dimensions);
  }

  /// The first rule broken, or "".
  const char* fault(int samples) const {
    const auto result = sweep(a, motionA, b, motionB, dimensions);
    const auto swapped = sweep(b, motionB, a, motionA, dimensions);
    const auto deep = penetration(a, b, dimensions);
    if (!result || !swapped || !deep) return "valid input is refused";
    const std::optional<SweepHit>& hit = *result;
    const bool overlap = hit && hit->status == Impact::Status::Overlap;
    const double start = distanceAt(0);
    if (std::abs(start) > slack && (overlap != (start < 0) || overlap != deep->has_value()))
      return "overlap is misjudged";
    if (*deep && std::abs((*deep)->depth + start) > slack) return "the penetration is not the least";
    if (overlap) return overlapFault(*hit, start);

    const double end = hit ? hit->time : 1;
    for (int sample = 1; sample <= samples; ++sample) {
      if (distanceAt(end * sample / samples) < -slack) return "it steps past a contact";
    }
    return hit ? hitFault(*hit) : "";
  }

  const char* overlapFault(const SweepHit& hit, double start) const {
    if (hit.time != 0 || std::abs(hit.depth + start) > slack) return "the depth is not the least";
    if (std::abs(gapAlong(solidA, solidB, hit.normal) + hit.depth) > slack)
      return "the vector does not separate";
    if (std::abs(gapAlong(solidA, {{hit.point}}, hit.normal)) > slack) return "the point is not the deepest";
    return "";
  }

  const char* hitFault(const SweepHit& hit) const {
    if (!(hit.time >= 0 && hit.time <= 1) || std::abs(length(hit.normal) - 1) > 1e-14)
      return "the hit is malformed";
    const Solid arrivedA = solidA.at(motionA, hit.time);
    const Solid arrivedB = solidB.at(motionB, hit.time);
    const bool turns = motionA.spin != Vec3{} || motionB.spin != Vec3{};
    if (turns && distanceAt(hit.time) > slack && distanceAt(hit.time) < lingering) return "";
    if (distanceAt(hit.time) > slack) return "they do not touch at the time";
    // The normal is taken a rounding error inside, which for a graze is the root of that error farther on.
    const double reach = 1e5 * slack;
    // Shapes that start in touch may turn a good way, still only touching, before they press in.
    if (hit.time == 0 && turns) return hit.contacts.empty() ? "there are no contacts" : "";
    if (std::abs(gapAlong(arrivedA, arrivedB, hit.normal)) > reach) return "the normal does not separate";
    if (hit.contacts.empty()) return "there are no contacts";
    for (const Vec3& contact : hit.contacts) {
      for (const Solid& solid : {arrivedA, arrivedB}) {
        if (!(std::abs(signedDistance({{contact}}, solid, dimensions)) <= reach))
          return "a contact is off a surface";
      }
    }
    return "";
  }
};

}  // namespace raystroke::test
