// Rays that run close together, as a camera's do, share one traversal. A node is tested once against bounds
// on all of them (Boulos, Wald and Shirley, "Geometric and Arithmetic Culling Methods for Entire Ray
// Packets", 2006), and only a leaf against each.

#include <bit>

#include "math/observe.hpp"
#include "ray/batch.hpp"

namespace raystroke::ray {

using namespace simd;

class Packet {
 public:
  /// False unless the rays head into one octant, and stay within a small part of the frame of each other.
  bool gather(const RayState* states) {
    const TraversalRay& first = states[0].traversal;
    // Mirrored so that every ray heads toward +x, +y and +z.
    const I32x4 sign = load<I32x4>(first.inverse_) & INT32_MIN;
    const auto mirrored = [sign](const float* vector) { return F32x4(load<I32x4>(vector) ^ sign); };
    F32x4 leading = splat(-HUGE_VALF);
    F32x4 trailing = splat(HUGE_VALF);
    F32x4 least = splat(HUGE_VALF);
    F32x4 most = splat(-HUGE_VALF);
    for (std::size_t each = 0; each < packetSize; ++each) {
      const TraversalRay& traversal = states[each].traversal;
      leading = max(leading, mirrored(traversal.leading_));
      trailing = min(trailing, mirrored(traversal.trailing_));
      least = min(least, mirrored(traversal.inverse_));
      most = max(most, mirrored(traversal.inverse_));
    }
    const F32x4 spread = leading - trailing + (1 / least - 1 / most);
    if ((bits((least > 0) & (spread < maxSpread)) & 7) != 7) return false;

    for (int axis = 0; axis < 3; ++axis) {
      const auto unmirrored = [&](F32x4 vector) { return splat(F32x4(I32x4(vector) ^ sign)[axis]); };
      all_[axis] = {unmirrored(leading), unmirrored(trailing), unmirrored(least), unmirrored(most)};
      nearPlanes_[axis] = first.nearPlanes_[axis];
    }
    return true;
  }

  /// Lays the rays out lane by lane.
  void transpose(const RayState* states) {
    for (std::size_t each = 0; each < packetSize; ++each) {
      const TraversalRay& traversal = states[each].traversal;
      for (int axis = 0; axis < 3; ++axis) {
        leading_[axis][each] = traversal.leading_[axis];
        trailing_[axis][each] = traversal.trailing_[axis];
        inverse_[axis][each] = traversal.inverse_[axis];
      }
      limits_[each] = traversal.limit();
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
    return enter <= exit * TraversalRay::slack;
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
      rays |= bits(I32x4(enter <= exit * TraversalRay::slack)) << at;
    }
    return rays;
  }

 private:
  static constexpr float maxSpread = 0.125F;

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

bool tracePacket(const BatchQuery& query, RayState* states) {
  Packet packet;
  if (!packet.gather(states)) return false;
  packet.transpose(states);
  const Bvh::Node* const nodes = query.mesh.tree().nodes().data();
  TraversalStack stack;
  stack.reset();
  float limit = packet.farthestLimit();

  // Where the triangles are much finer than the gaps between the rays, sharing a traversal costs more than it
  // saves.
  int missesLeft = 3 * packetSize;
  Bvh::Child current = 0;
  do {
    if (current >= 0) {
      F32x4 enter;
      const I32x4 met = packet.meets(nodes[current], limit, enter);
      RAYSTROKE_OBSERVE("bvh.visit", current, bits(met));
      // A leaf is pushed as its slot in its parent, because each ray is tested against its box later.
      const auto children = load<I32x4>(nodes[current].children);
      stack.push(children < 0 ? ~(4 * current + I32x4{0, 1, 2, 3}) : children, met, enter);
      continue;
    }
    const Bvh::Node& parent = nodes[~current >> 2];
    const int slot = ~current & 3;
    unsigned rays = packet.raysMeeting(parent, slot);
    if (rays == 0) {
      if (--missesLeft == 0) return false;
      continue;
    }
    const std::uint32_t leaf = ~parent.children[slot];
    Mesh::LeafCorners scratch;
    const Mesh::LeafCorners& corners = query.mesh.corners(leaf, scratch);
    bool improved = false;
    for (; rays != 0; rays &= rays - 1) {
      RAYSTROKE_OBSERVE("bvh.leaf", leaf);
      const int each = std::countr_zero(rays);
      const unsigned candidates = states[each].culler.candidates(corners);
      if (candidates == 0 || !query.test(states[each], leaf, candidates)) continue;
      packet.setLimit(each, states[each].traversal.limit());
      improved = true;
    }
    if (improved && packet.farthestLimit() < limit) {
      limit = packet.farthestLimit();
      stack.dropBeyond(limit);
    }
  } while ((current = stack.pop().child) != 0);
  return true;
}

}  // namespace raystroke::ray
