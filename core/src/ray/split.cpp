// The surface-area heuristic over bins, after Wald, "On fast Construction of SAH-based Bounding Volume
// Hierarchies" (2007). Cost counts leaves of four, not primitives, which keeps the leaves nearly full.

#include "ray/split.hpp"

namespace raystroke::ray {

namespace {

using namespace simd;

constexpr int maxBins = 32;

/// Sorts items into bins by their centres, along all three axes at once.
class Binning {
 public:
  Binning(const Extent& centres, int bins) : start_(centres.min) {
    const F32x4 size = centres.max - centres.min;
    scale_ = size > 0x1p-100F ? (float(bins) - 0.01F) / size : F32x4{};
  }

  I32x4 binsOf(const Extent& item) const {
    // Adding 2^23 leaves the whole number in the low bits, more cheaply than a conversion does in wasm.
    const F32x4 place = (item.min + item.max - start_) * scale_ - 0.499F;
    return I32x4(place + 0x1.8p23F) & (maxBins - 1);
  }

 private:
  F32x4 start_, scale_;
};

float cost(const Extent& bounds, std::size_t count) {
  const int leaves = int(count + 3) / 4;
  return bounds.halfArea() * float(leaves);
}

}  // namespace

Group measure(Bvh::Item* items, std::size_t count) {
  Extent bounds, centres;
  for (std::size_t index = 0; index < count; ++index) {
    const Extent item = Extent::of(items[index]);
    const F32x4 centre = item.min + item.max;
    bounds.add(item);
    centres.add({centre, centre});
  }
  return {items, count, bounds, centres};
}

std::size_t splitByCost(const Group& group) {
  const int binCount = group.count > 96 ? maxBins : 8 + int(group.count) / 4;
  const Binning binning(group.centres, binCount);
  struct Bin {
    F32x4 min, max;
    std::size_t count;
  };
  Bin bins[maxBins][3];
  for (int bin = 0; bin < binCount; ++bin) {
    for (Bin& each : bins[bin]) each = {Extent{}.min, Extent{}.max, 0};
  }
  Bvh::Item* const end = group.items + group.count;
  for (const Bvh::Item* item = group.items; item != end; ++item) {
    const Extent extent = Extent::of(*item);
    const I32x4 chosen = binning.binsOf(extent);
    for (int axis = 0; axis < 3; ++axis) {
      Bin& bin = bins[chosen[axis]][axis];
      bin = {min(bin.min, extent.min), max(bin.max, extent.max), bin.count + 1};
    }
  }

  float bestCost = HUGE_VALF;
  int bestAxis = -1, firstAbove = 0;
  for (int axis = 0; axis < 3; ++axis) {
    float costAbove[maxBins];
    Extent above, below;
    std::size_t count = 0;
    for (int bin = binCount - 1; bin > 0; --bin) {
      above.add({bins[bin][axis].min, bins[bin][axis].max});
      count += bins[bin][axis].count;
      costAbove[bin] = cost(above, count);
    }
    count = 0;
    for (int bin = 1; bin < binCount; ++bin) {
      below.add({bins[bin - 1][axis].min, bins[bin - 1][axis].max});
      count += bins[bin - 1][axis].count;
      if (count == group.count) break;
      const float total = cost(below, count) + costAbove[bin];
      if (total < bestCost) {
        bestCost = total;
        bestAxis = axis;
        firstAbove = bin;
      }
    }
  }
  if (bestAxis < 0) return splitEvenly(group);  // All the centres coincide.

  // Swapping every item costs less than a branch that cannot be predicted.
  Bvh::Item* middle = group.items;
  for (Bvh::Item* item = group.items; item != end; ++item) {
    const Bvh::Item moved = *item;
    *item = *middle;
    *middle = moved;
    const unsigned belowByAxis = bits(I32x4(binning.binsOf(Extent::of(moved)) < firstAbove));
    middle += (belowByAxis >> bestAxis) & 1;
  }
  return middle - group.items;
}

}  // namespace raystroke::ray
