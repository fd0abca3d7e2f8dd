#include "sweep/aligned_boxes.hpp"

#include "raystroke/limits.hpp"
#include "sweep/patch.hpp"
#include "sweep/tolerance.hpp"

namespace raystroke::detail::sweep {

bool sweepAlignedBoxes(const Box& a, const Vec3& moveA, const Box& b, const Vec3& moveB, int dimensions,
                       std::optional<SweepHit>& hit) {
  const double noise = noiseBetween(a, b, true);
  const double slack = 256 * noise;
  // The times between which the boxes may overlap, and those between which they surely do.
  double mayFrom = 0;
  double mayUntil = 1;
  double sureFrom = 0;
  double sureUntil = 1;
  // The same as sureFrom, but without the axis that is entered last.
  double othersSureFrom = 0;
  double time = 0;
  Vec3 normal{};
  for (int axis = 0; axis < 3; ++axis) {
    const double low = b.min[axis] - a.max[axis];
    const double high = b.max[axis] - a.min[axis];
    const double sizes = std::abs(moveA[axis]) + std::abs(moveB[axis]) + std::abs(a.min[axis]) +
                         std::abs(low) + std::abs(high) + std::abs(a.max[axis]);
    if (axis == dimensions) {
      if (sizes != 0) return false;
      break;
    }
    const bool solid = a.max[axis] - a.min[axis] > slack && b.max[axis] - b.min[axis] > slack;
    if (!solid || !(sizes < limits::magnitude)) return false;

    // With no speed these are infinite, or NaN on the very border.
    const double speed = moveA[axis] - moveB[axis] + 0.0;
    const double near = speed >= 0 ? low : high;
    const double far = speed >= 0 ? high : low;
    const double inward = speed >= 0 ? slack : -slack;
    const double inverseSpeed = 1 / speed;
    const double from = (near - inward) * inverseSpeed;
    const double sure = (near + inward) * inverseSpeed;
    mayUntil = min(mayUntil, (far + inward) * inverseSpeed);
    sureUntil = min(sureUntil, (far - inward) * inverseSpeed);
    if (std::isnan(from) || std::isnan(sure) || (far - inward) * (far + inward) == 0) return false;
    if (from > mayFrom) {
      mayFrom = from;
      othersSureFrom = sureFrom;
      time = near / speed;
      normal = speed > 0 ? -worldAxes[axis] : worldAxes[axis];
    } else {
      othersSureFrom = max(othersSureFrom, sure);
    }
    sureFrom = max(sureFrom, sure);
  }
  if (mayFrom > mayUntil || mayFrom == infinity) return true;
  if (!(othersSureFrom < mayFrom && sureFrom < sureUntil)) return false;

  const Box arrivedA = translated(a, moveA * time);
  const Box arrivedB = translated(b, moveB * time);
  if (noise > 31 * noiseBetween(arrivedA, arrivedB, true)) return false;
  Array<Vec3> contacts = alignedPatch(arrivedA, arrivedB, normal, 16 * noise);
  hit = {{Impact::Status::Hit, time, normal, meanOf(contacts), 0, -1}, std::move(contacts)};
  return true;
}

}  // namespace raystroke::detail::sweep
