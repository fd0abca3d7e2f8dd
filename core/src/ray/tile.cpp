// The rays of a tile go down the tree as one frustum. At a leaf the roles turn round, as in rasterising: each
// triangle is projected into the view, and only the rays within its bounds are tested against it.

#include "ray/tile.hpp"

#include <bit>

#include "math/observe.hpp"
#include "ray/frontier.hpp"

namespace raystroke::ray {

namespace {

using namespace simd;

using RaySet = std::uint64_t;

F32x4 broadcast(double value) { return splat(float(value)); }

template <class Choose>
float chooseAmong(const float (&values)[Tile::size], Choose choose) {
  F32x4 chosen = load<F32x4>(values);
  for (std::size_t at = 4; at < Tile::size; at += 4) chosen = choose(chosen, load<F32x4>(values + at));
  chosen = choose(chosen, __builtin_shufflevector(chosen, chosen, 2, 3, 0, 1));
  return choose(chosen, __builtin_shufflevector(chosen, chosen, 1, 0, 3, 2))[0];
}
float leastOf(const float (&values)[Tile::size]) {
  return chooseAmong(values, [](F32x4 a, F32x4 b) { return min(a, b); });
}
float greatestOf(const float (&values)[Tile::size]) {
  return chooseAmong(values, [](F32x4 a, F32x4 b) { return max(a, b); });
}

/// The height over a plane through the eye.
class Plane {
 public:
  Plane(const Vec3& normal, const Vec3& eye, double lift) : offset_(broadcast(lift - dot(normal, eye))) {
    for (int axis = 0; axis < 3; ++axis) {
      normal_[axis] = broadcast(normal[axis]);
      highest_[axis] = 8 * axis + 4 * int(normal[axis] > 0);
    }
  }

  /// Of the highest corner of each child.
  F32x4 heightOf(const Bvh::Node& node) const {
    const auto* const bounds = reinterpret_cast<const float*>(node.bounds);
    const auto part = [&](int axis) { return normal_[axis] * load<F32x4>(bounds + highest_[axis]); };
    return (part(0) + part(1)) + (part(2) + offset_);
  }
  F32x4 heightOf(const float (&point)[3][4]) const {
    const auto part = [&](int axis) { return normal_[axis] * load<F32x4>(point[axis]); };
    return (part(0) + part(1)) + (part(2) + offset_);
  }

 private:
  F32x4 normal_[3], offset_;
  int highest_[3];
};

/// Finds the rays whose x, or y, lies in a range, with two look-ups.
class Ruler {
 public:
  explicit Ruler(const float (&places)[Tile::size]) : low(leastOf(places)), high(greatestOf(places)) {}

  void mark(const float (&places)[Tile::size], std::size_t count) {
    scale_ = (marks - 3) / (high - low + 0x1p-30F);
    for (RaySet& set : before_) set = 0;
    std::int32_t steps[Tile::size];
    for (std::size_t at = 0; at < Tile::size; at += 4) store(steps + at, stepOf(load<F32x4>(places + at)));
    for (std::size_t ray = 0; ray < count; ++ray) before_[steps[ray] + 1] |= RaySet(1) << ray;
    RaySet sum = 0;
    for (RaySet& set : before_) set = sum |= set;
  }

  /// Never falls as the place grows. No ray is at the first step or the last, and NaN is at the first.
  I32x4 stepOf(F32x4 place) const {
    const F32x4 step = min(max(F32x4{}, (place - low) * scale_ + 1), splat(marks - 1.0F));
    // Adding 2^23 leaves the whole number in the low bits.
    return I32x4(step + 0x1p23F) & (marks - 1);
  }
  RaySet between(int firstStep, int lastStep) const { return before_[lastStep + 1] & ~before_[firstStep]; }

  const float low, high;

 private:
  static constexpr int marks = 64;

  float scale_ = 0;
  RaySet before_[marks + 1];
};

class TileSearch {
 public:
  TileSearch(const BatchQuery& query, const View& view, const FanRays& rays, Tile& tile)
      : query_(query),
        view_(view),
        rays_(rays),
        tile_(tile),
        across_(tile.x),
        upward_(tile.y),
        error_(errorOf(view, across_, upward_)),
        sides_{{view.right - view.forward * across_.low, view.eye, error_},
               {view.forward * across_.high - view.right, view.eye, error_},
               {view.up - view.forward * upward_.low, view.eye, error_},
               {view.forward * upward_.high - view.up, view.eye, error_}},
        forward_(view.forward, view.eye, error_),
        backward_(-view.forward, view.eye, error_),
        axes_{{view.right, view.eye, 0}, {view.up, view.eye, 0}, {view.forward, view.eye, 0}},
        deepest_(greatestOf(tile.depth)) {}

  bool run() {
    const Bvh& tree = query_.mesh.tree();
    int leavesLeft = mostLeaves;
    Frontier frontier;
    for (Frontier::Wave wave; frontier.take(deepest_, wave);) {
      prefetch(wave, tree, query_.mesh.storedCorners());
      for (const auto& item : wave.nodes) {
        const Bvh::Node& node = tree.nodes()[item.part];
        const F32x4 nearest = max(F32x4{}, -backward_.heightOf(node));
        const F32x4 farthest = forward_.heightOf(node);
        F32x4 inside = farthest;
        for (const Plane& side : sides_) inside = min(inside, side.heightOf(node));
        const unsigned met = bits((inside >= 0) & (nearest <= deepest_) & (load<I32x4>(node.children) != 0));
        RAYSTROKE_OBSERVE("bvh.visit", item.part, met);
        frontier.addChildren(node, met, nearest, 2 * abs(farthest - nearest));
      }
      if (wave.leaves.count == 0) continue;
      if (leavesLeft == mostLeaves) {
        across_.mark(tile_.x, tile_.count);
        upward_.mark(tile_.y, tile_.count);
      }
      leavesLeft -= wave.leaves.count;
      if (leavesLeft < 0) return false;
      for (const auto& item : wave.leaves) visitLeaf(item.leaf());
      if (hits_ < tile_.count) continue;
      for (std::size_t spare = tile_.count; spare < Tile::size; ++spare) tile_.depth[spare] = tile_.depth[0];
      deepest_ = greatestOf(tile_.depth);
    }
    return true;
  }

 private:
  /// Past this, tracing the rays one by one would have been faster.
  static constexpr int mostLeaves = 6 * Tile::size;

  /// Bounds the error of x - slope * depth for any point of the frame and any ray of the tile. Each of the
  /// three is rounded at most six times, by 2^-24 of a number no larger than the distance from the eye.
  static float errorOf(const View& view, const Ruler& across, const Ruler& upward) {
    const double slope = math::max(math::max(-across.low, across.high), math::max(-upward.low, upward.high));
    return float(0x1p-24 * (length(view.eye) + 2) * (9 + 11 * slope));
  }

  void visitLeaf(std::uint32_t leaf) {
    RAYSTROKE_OBSERVE("bvh.leaf", leaf);
    Mesh::LeafCorners scratch;
    const Mesh::LeafCorners& corners = query_.mesh.corners(leaf, scratch);
    F32x4 x[3], y[3], depth[3];
    for (int corner = 0; corner < 3; ++corner) {
      x[corner] = axes_[0].heightOf(corners.at[corner]);
      y[corner] = axes_[1].heightOf(corners.at[corner]);
      depth[corner] = axes_[2].heightOf(corners.at[corner]);
    }
    const F32x4 nearest = min(min(depth[0], depth[1]), depth[2]) - error_;

    struct Candidate {
      unsigned ray, lanes;
    } candidates[Tile::size + 1];
    Candidate* end = candidates;
    for (RaySet rays = raysOver(x, y, depth, nearest); rays != 0; rays &= rays - 1) {
      const unsigned ray = std::countr_zero(rays);
      F32x4 offX[3], offY[3];
      for (int corner = 0; corner < 3; ++corner) {
        offX[corner] = x[corner] - depth[corner] * tile_.x[ray];
        offY[corner] = y[corner] - depth[corner] * tile_.y[ray];
      }
      const unsigned lanes = bits(mayHoldOrigin(offX, offY, error_) & I32x4(nearest <= tile_.depth[ray]));
      *end = {ray, lanes};
      end += lanes != 0;
    }

    for (const auto [member, lanes] : std::span(candidates, end)) {
      Nearest& found = tile_.nearest[member];
      const bool wasHit = found.rank.isHit();
      const Ray ray = rays_[tile_.members[member]];
      if (!query_.test(ray, leaf, lanes, found)) continue;
      const double speed = dot(ray.direction, view_.forward) * query_.mesh.tree().frame().scale;
      tile_.depth[member] = query_.any ? -HUGE_VALF : float(depthAt(found.rank.distance, speed));
      hits_ += !wasHit;
    }
  }

  /// The rays within the bounds of any of four triangles. One that reaches behind the eye has no bounds.
  RaySet raysOver(const F32x4 (&x)[3], const F32x4 (&y)[3], const F32x4 (&depth)[3], F32x4 nearest) const {
    const F32x4 inverse[3] = {1 / depth[0], 1 / depth[1], 1 / depth[2]};
    const F32x4 margin =
        nearest <= 0 ? splat(HUGE_VALF) : error_ * max(max(inverse[0], inverse[1]), inverse[2]);
    std::int32_t steps[4][4];
    const auto measure = [&](const Ruler& ruler, const F32x4(&part)[3], int first) {
      const F32x4 seen[3] = {part[0] * inverse[0], part[1] * inverse[1], part[2] * inverse[2]};
      store(steps[first], ruler.stepOf(min(min(seen[0], seen[1]), seen[2]) - margin));
      store(steps[first + 1],
            ruler.stepOf(nearest <= 0 ? margin : max(max(seen[0], seen[1]), seen[2]) + margin));
    };
    measure(across_, x, 0);
    measure(upward_, y, 2);
    RaySet rays = 0;
    for (int lane = 0; lane < 4; ++lane)
      rays |=
          across_.between(steps[0][lane], steps[1][lane]) & upward_.between(steps[2][lane], steps[3][lane]);
    return rays;
  }

  const BatchQuery& query_;
  const View& view_;
  const FanRays& rays_;
  Tile& tile_;
  Ruler across_, upward_;
  float error_;
  /// Of the frustum, facing in, and moved out by the error.
  Plane sides_[4];
  Plane forward_, backward_;
  Plane axes_[3];
  float deepest_;
  std::size_t hits_ = 0;
};

}  // namespace

bool traceTile(const BatchQuery& query, const View& view, const FanRays& rays, Tile& tile) {
  for (Nearest& each : tile.nearest) each = {};
  return TileSearch(query, view, rays, tile).run();
}

}  // namespace raystroke::ray
