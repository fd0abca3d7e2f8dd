// An exact viewshed by horizons, after Haverkort, Toma and Wei, "On IO-efficient viewshed algorithms and
// their accuracy" (2013). Each quarter round the eye is swept outward a strip of cells at a time: the strip's
// edges join the horizon, and its samples are then compared with that.

#include "terrain/viewshed.hpp"

#include "math/checks.hpp"
#include "math/observe.hpp"
#include "terrain/ground.hpp"
#include "terrain/horizon.hpp"

namespace raystroke::terrain {

namespace {

struct Post {
  Horizon::Vertex ground;
  double target;
  /// The edge from here to the next post of the same line is in the horizon.
  bool joined;

  bool exists() const { return !std::isnan(ground.point.z); }
};

/// Adds each edge of the strip's triangles once. `near` and `far` are its two lines of posts.
void addStrip(Horizon& horizon, const Post* near, Post* far, int count) {
  bool previous = false;
  for (int index = 0; index < count; ++index) {
    const bool diagonal = index + 1 < count && near[index].exists() && far[index + 1].exists();
    const bool outer = diagonal && far[index].exists();
    const bool inner = diagonal && near[index + 1].exists();
    if (outer) horizon.add(far[index].ground, far[index + 1].ground);
    if (outer || previous) horizon.add(near[index].ground, far[index].ground);
    if (outer || inner) horizon.add(near[index].ground, far[index + 1].ground);
    if (inner && !near[index].joined) horizon.add(near[index].ground, near[index + 1].ground);
    far[index].joined = outer;
    previous = inner;
  }
}

class FlatViewshed final : public ViewshedSweep {
 public:
  FlatViewshed(const Grid& grid, double eyeHeight, const ViewshedOptions& options)
      : grid_(grid), eyeHeight_(eyeHeight), options_(options) {}

  Sample place(int column, int row) const override {
    const Vec3 ground{column - eye.x, row - eye.y, grid_.heights[row * grid_.columns + column] - eyeHeight_};
    const Vec2 offset{ground.x * grid_.spacing.x, ground.y * grid_.spacing.y};
    const bool inReach = dot(offset, offset) <= options_.radius * options_.radius;
    return {ground, inReach ? ground.z + options_.targetHeight : noGround};
  }

 private:
  const Grid& grid_;
  double eyeHeight_;
  ViewshedOptions options_;
};

}  // namespace

/// Swapping the axes, or reversing both, keeps the cells' diagonals, so every quarter looks like the first.
void ViewshedSweep::markQuarter(int axis, int sign, std::uint8_t* seen, int stride) const {
  const auto lowest = [&](int along) { return sign > 0 ? first[along] : -last[along]; };
  const auto highest = [&](int along) { return sign > 0 ? last[along] : -first[along]; };
  const Vec2 from = (axis == 0 ? eye : Vec2{eye.y, eye.x}) * sign;
  if (from.x >= highest(axis)) return;
  const int firstPost = lowest(1 - axis);
  const int lastPost = highest(1 - axis);

  Horizon horizon;
  const Post none{{{0, 0, noGround}}};
  Array<Post> near(lastPost - firstPost + 1, none);
  Array<Post> far(near.size(), none);
  for (int line = int(std::max<double>(std::floor(from.x), lowest(axis))); line <= highest(axis); ++line) {
    const double reach = (line + 1 - from.x) * (1 + bend) + 1;
    const int begin = int(std::clamp<double>(std::floor(from.y - reach), firstPost, lastPost));
    const int end = int(std::clamp<double>(std::ceil(from.y + reach), firstPost, lastPost)) + 1;
    const auto cellOf = [&](int post) {
      return std::pair(sign * (axis ? post : line), sign * (axis ? line : post));
    };

    for (int post = begin; post < end; ++post) {
      const auto [ground, target] = place(cellOf(post).first, cellOf(post).second);
      const Vec3 point{sign * (axis ? ground.y : ground.x), sign * (axis ? ground.x : ground.y),
                       ground.z - touchDepth};
      far[post - firstPost] = {Horizon::Vertex::of(point), target, false};
    }

    addStrip(horizon, &near[begin - firstPost], &far[begin - firstPost], end - begin);
    for (int post = end - 1; post >= begin; --post) {
      const auto& [ground, target, joined] = far[post - firstPost];
      if (std::isnan(target) || !ground.inView() || std::abs(post - from.y) > line - from.x) continue;
      const auto [column, row] = cellOf(post);
      seen[row * stride + column] = target / ground.point.x >= horizon.riseAt(ground.bearing);
      RAYSTROKE_OBSERVE("branch");
    }
    RAYSTROKE_OBSERVE("terrain.viewshed", axis, sign, sign * line);
    std::swap(near, far);
  }
}

void ViewshedSweep::markSeen(std::uint8_t* seen, int stride) const {
  for (const int sign : {1, -1}) {
    for (const int axis : {0, 1}) markQuarter(axis, sign, seen, stride);
  }
  const Vec2 own{std::floor(eye.x), std::floor(eye.y)};
  if (own == eye && own.x >= first[0] && own.x <= last[0] && own.y >= first[1] && own.y <= last[1]) {
    seen[int(own.y) * stride + int(own.x)] = !std::isnan(place(int(own.x), int(own.y)).target);
  }
}

Failure checkViewshed(Vec3 eye, const ViewshedOptions& options) {
  if (!math::inRange(eye)) return invalidInput("eye", "is out of range");
  if (!(options.radius >= 0)) return invalidInput("radius", "must be 0 or more");
  if (!(options.targetHeight >= 0 && math::inRange(options.targetHeight))) {
    return invalidInput("targetHeight", "must be 0 or more, and finite");
  }
  return std::nullopt;
}

}  // namespace raystroke::terrain

namespace raystroke {

Result<Array<std::uint8_t>> Terrain::viewshed(Vec3 eye, const ViewshedOptions& options) const {
  if (const Failure failure = terrain::checkViewshed(eye, options)) return *failure;
  const terrain::Ground ground(*this);
  const Vec3 place = ground.toGrid(eye);
  terrain::FlatViewshed flat(grid_, eye.z, options);
  flat.eye = {place.x, place.y};
  flat.touchDepth = ground.touchDepth(place);
  const Vec3 reach = ground.toGridDirection({options.radius, options.radius, 0});
  for (int axis = 0; axis < 2; ++axis) {
    const double last = (axis == 0 ? grid_.columns : grid_.rows) - 1;
    flat.first[axis] = int(std::clamp(place[axis] - std::abs(reach[axis]) - 1, 0.0, last));
    flat.last[axis] = int(std::clamp(place[axis] + std::abs(reach[axis]) + 2, 0.0, last));
  }

  Array<std::uint8_t> seen(grid_.heights.size(), 0);
  const bool buried = eye.z < heightAt({eye.x, eye.y}) - flat.touchDepth;
  if (!buried) flat.markSeen(seen.data(), grid_.columns);
  return seen;
}

}  // namespace raystroke
