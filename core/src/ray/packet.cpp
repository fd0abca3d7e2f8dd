// Rays that run close together, as a camera's do, share one walk. A node is tested once against bounds on all
// of them (Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for Entire Ray Packets",
// 2006), and only a leaf against each.

#include <bit>

#include "math/observe.hpp"
#include "ray/traveller.hpp"

namespace raystroke::ray {

using namespace simd;

class Packet {
 public:
  /// False unless the rays head into one octant, and stay within a small part of the frame of each other.
  bool gather(const Traveller* travellers) {
    const RayProbe& first = travellers[0].probe;
    // Mirrored so that every ray heads toward +x, +y and +z.
    const I32x4 sign = load<I32x4>(first.inverse_) & INT32_MIN;
    const auto mirrored = [sign](const float* vector) { return F32x4(load<I32x4>(vector) ^ sign); };
    F32x4 leading = splat(-HUGE_VALF), trailing = -leading, least = trailing, most = leading;
    for (std::size_t each = 0; each < packetSize; ++each) {
      const RayProbe& probe = travellers[each].probe;
      leading = max(leading, mirrored(probe.leading_));
      trailing = min(trailing, mirrored(probe.trailing_));
      least = min(least, mirrored(probe.inverse_));
      most = max(most, mirrored(probe.inverse_));
    }
    const F32x4 spread = leading - trailing + (1 / least - 1 / most);
    if ((bits((least > 0) & (spread < widest)) & 7) != 7) return false;

    for (int axis = 0; axis < 3; ++axis) {
      const auto unmirrored = [&](F32x4 vector) { return splat(F32x4(I32x4(vector) ^ sign)[axis]); };
      all_[axis] = {unmirrored(leading), unmirrored(trailing), unmirrored(least), unmirrored(most)};
      nearPlanes_[axis] = first.nearPlanes_[axis];
    }
    return true;
  }

  /// Lays the rays out lane by lane.
  void spreadOut(const Traveller* travellers) {
    for (std::size_t each = 0; each < packetSize; ++each) {
      const RayProbe& probe = travellers[each].probe;
      for (int axis = 0; axis < 3; ++axis) {
        leading_[axis][each] = probe.leading_[axis];
        trailing_[axis][each] = probe.trailing_[axis];
        inverse_[axis][each] = probe.inverse_[axis];
      }
      limits_[each] = probe.limit();
    }
  }

  void setLimit(std::size_t each, float limit) { limits_[each] = limit; }
  float farthestLimit() const {
    F32x4 most = load<F32x4>(limits_);
    for (std::size_t at = 4; at < packetSize; at += 4) most = max(most, load<F32x4>(limits_ + at));
    most = max(most, __builtin_shufflevector(most, most, 2, 3, 0, 1));
    return max(most, __builtin_shufflevector(most, most, 1, 0, 3, 2))[0];
  }

  /// The children that any of the rays might meet.
  I32x4 meets(const Bvh::Node& node, float limit, F32x4& enter) const {
    F32x4 exit = splat(limit);
    enter = F32x4{};
    for (int axis = 0; axis < 3; ++axis) {
      const Bounds& all = all_[axis];
      enter = max(enter, (load<F32x4>(planes(node, axis, 0)) - all.leading) * all.leastInverse);
      exit = min(exit, (load<F32x4>(planes(node, axis, 16)) - all.trailing) * all.mostInverse);
    }
    return enter <= exit * RayProbe::slack;
  }

  /// A bit for each ray that meets one child.
  unsigned raysMeeting(const Bvh::Node& node, int child) const {
    F32x4 near[3], far[3];
    for (int axis = 0; axis < 3; ++axis) {
      near[axis] = splat(planes(node, axis, 0)[child]);
      far[axis] = splat(planes(node, axis, 16)[child]);
    }
    unsigned rays = 0;
    for (std::size_t at = 0; at < packetSize; at += 4) {
      F32x4 enter{}, exit = load<F32x4>(limits_ + at);
      for (int axis = 0; axis < 3; ++axis) {
        const auto inverse = load<F32x4>(inverse_[axis] + at);
        enter = max((near[axis] - load<F32x4>(leading_[axis] + at)) * inverse, enter);
        exit = min(exit, (far[axis] - load<F32x4>(trailing_[axis] + at)) * inverse);
      }
      rays |= bits(I32x4(enter <= exit * RayProbe::slack)) << at;
    }
    return rays;
  }

 private:
  static constexpr float widest = 0.125F;

  struct Bounds {
    F32x4 leading, trailing, leastInverse, mostInverse;
  };

  /// `flip` is 0 for the planes met first, and 16 for those met last.
  const float* planes(const Bvh::Node& node, int axis, std::uint32_t flip) const {
    return reinterpret_cast<const float*>(reinterpret_cast<const char*>(node.bounds) +
                                          (nearPlanes_[axis] ^ flip));
  }

  Bounds all_[3];
  std::uint32_t nearPlanes_[3];
  float leading_[3][packetSize], trailing_[3][packetSize], inverse_[3][packetSize], limits_[packetSize];
};

bool travelAsPacket(const Quest& quest, Traveller* travellers) {
  Packet packet;
  if (!packet.gather(travellers)) return false;
  packet.spreadOut(travellers);
  const Bvh::Node* const nodes = quest.mesh.tree().nodes().data();
  WaitingList waiting;
  waiting.reset();
  float limit = packet.farthestLimit();

  // Where the triangles are much finer than the gaps between the rays, sharing a walk costs more than it
  // saves.
  int patience = 3 * packetSize;
  Bvh::Child current = 0;
  do {
    if (current >= 0) {
      F32x4 enter;
      const I32x4 met = packet.meets(nodes[current], limit, enter);
      RAYSTROKE_OBSERVE("bvh.visit", current, bits(met));
      // A leaf waits as its place in its parent, because its box will be needed.
      const auto children = load<I32x4>(nodes[current].children);
      waiting.push(children < 0 ? ~(4 * current + I32x4{0, 1, 2, 3}) : children, met, enter);
      continue;
    }
    const Bvh::Node& parent = nodes[~current >> 2];
    unsigned rays = packet.raysMeeting(parent, ~current & 3);
    if (rays == 0) {
      if (--patience == 0) return false;
      continue;
    }
    const std::uint32_t leaf = ~parent.children[~current & 3];
    Mesh::LeafCorners spare;
    const Mesh::LeafCorners& corners = quest.mesh.corners(leaf, spare);
    bool improved = false;
    for (; rays != 0; rays &= rays - 1) {
      RAYSTROKE_OBSERVE("bvh.leaf", leaf);
      const int each = std::countr_zero(rays);
      const unsigned kept = travellers[each].sieve.keeps(corners);
      if (kept == 0 || !quest.test(travellers[each], leaf, kept)) continue;
      packet.setLimit(each, travellers[each].probe.limit());
      improved = true;
    }
    if (improved && packet.farthestLimit() < limit) waiting.dropBeyond(limit = packet.farthestLimit());
  } while ((current = waiting.pop().child) != 0);
  return true;
}

}  // namespace raystroke::ray
