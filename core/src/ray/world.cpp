#include "raystroke/world.hpp"

#include <algorithm>

#include "math/checks.hpp"
#include "math/vec3.hpp"
#include "ray/any_world.hpp"
#include "ray/checks.hpp"
#include "ray/fan.hpp"

namespace raystroke {

Failure World::raycastMany(FloatSpan rays, std::span<double> t, std::span<std::int32_t> index,
                           const BatchOptions& options) const {
  if (t.size() != index.size()) return invalidInput("index", "differs in length from t");
  return castBatch(rays, t.size(), options, t.data(), index.data(), nullptr);
}

Failure World::occludedMany(FloatSpan rays, std::span<std::uint8_t> occluded,
                            const BatchOptions& options) const {
  return castBatch(rays, occluded.size(), options, nullptr, nullptr, occluded.data());
}

Failure World::castBatch(FloatSpan rays, std::size_t count, const BatchOptions& options, double* t,
                         std::int32_t* index, std::uint8_t* occluded) const {
  const std::size_t half = dimensions_;
  const std::size_t stride = 2 * half;
  if (count > limits::points) return limitExceeded("rays", "holds more than 50 million rays");
  if (rays.size() != count * stride) return invalidInput("rays", "does not hold one ray for each result");
  if (auto failure = ray::checkRange(options.near, options.far)) return failure;

  if ((!options.objects.empty() && options.objects.size() != count) ||
      (!options.normals.empty() && options.normals.size() != half * count)) {
    return invalidInput("options", "has objects or normals that differ in length from the results");
  }
  // Rays share their traversals only where nothing more than t and index is asked of them.
  const bool oneByOne = options.filter.mask != UINT32_MAX || !options.filter.ignore.empty() ||
                        !options.objects.empty() || !options.normals.empty();

  Ray block[blockSize];
  double scratchT[blockSize];
  std::int32_t scratchIndex[blockSize];
  for (std::size_t first = 0; first < count; first += blockSize) {
    while (kind_ == Kind::Mesh && !oneByOne && first % ray::maxFanSize == 0 &&
           ray::traceFan({static_cast<const Mesh&>(*this), options.side, occluded != nullptr}, rays, first,
                         options, {t, index, occluded})) {
      first += ray::maxFanSize;
      if (first >= count) return std::nullopt;
    }
    const std::size_t size = std::min(count - first, blockSize);
    double* const blockT = occluded ? scratchT : t + first;
    std::int32_t* const blockIndex = occluded ? scratchIndex : index + first;
    for (std::size_t each = 0, at = first * stride; each < size; ++each, at += stride) {
      const Vec3 origin{rays[at], rays[at + 1], half == 3 ? rays[at + 2] : 0};
      const Vec3 direction{rays[at + half], rays[at + half + 1], half == 3 ? rays[at + 5] : 0};
      const double speed = math::norm1(direction);
      if (speed < ray::minDirectionLength)
        return invalidInput("rays", "starts a direction that is zero", at + half);
      if (!math::inRange(math::norm1(origin) + speed)) [[unlikely]] {
        if (auto failure = ray::checkNumbers(rays, at, at + stride, "rays")) return failure;
      }
      block[each] = {origin, direction, options.near, options.far};
      blockT[each] = HUGE_VAL;
      blockIndex[each] = -1;
    }
    if (!oneByOne)
      cast({block, size}, options.side, occluded ? Find::Any : Find::Nearest, blockT, blockIndex);
    for (std::size_t each = 0; oneByOne && each < size; ++each) {
      const WorldHit hit =
          ray::firstHit(*this, block[each], options.side, options.filter, occluded != nullptr)
              .value_or(ray::miss);
      blockT[each] = hit.t;
      blockIndex[each] = hit.index;
      if (!options.objects.empty()) options.objects[first + each] = hit.object;
      for (std::size_t axis = 0; !options.normals.empty() && axis < half; ++axis) {
        options.normals[half * (first + each) + axis] = hit.normal[axis];
      }
    }
    if (!occluded) continue;
    for (std::size_t each = 0; each < size; ++each) occluded[first + each] = blockIndex[each] >= 0;
  }
  return std::nullopt;
}

Result<std::optional<MeshHit>> Surface::raycast(const Ray& ray, Side side, const Filter& filter) const {
  if (auto failure = ray::checkRay(ray)) return *failure;
  return nearestHit(ray, side, filter);
}

}  // namespace raystroke
