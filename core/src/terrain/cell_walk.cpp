#include "terrain/cell_walk.hpp"

#include <bit>

#include "math/observe.hpp"
#include "math/simd.hpp"
#include "terrain/ground.hpp"
#include "terrain/pyramid.hpp"

namespace raystroke::terrain {

using simd::F32x4;

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr F32x4 lanes{0, 1, 2, 3};

}  // namespace

CellWalk::CellWalk(const Terrain& terrain, const Box& box, Vec3 direction, double near, double far)
    : terrain_(terrain), level_(terrain.pyramid_.topLevel + 1) {
  const double low[] = {0, 0, terrain.lowest_};
  const double high[] = {terrain.grid_.columns - 1.0, terrain.grid_.rows - 1.0, terrain.highest_};
  const double boxLow[] = {box.min.x, box.min.y, box.min.z};
  const double boxHigh[] = {box.max.x, box.max.y, box.max.z};
  const double speeds[] = {direction.x, direction.y, direction.z};

  // Cut the path to the terrain's bounds in double precision, so that a distant start costs no float32
  // precision.
  for (int axis = 0; axis < 3; ++axis) {
    const double meet = (low[axis] - boxHigh[axis]) / speeds[axis];
    const double part = (high[axis] - boxLow[axis]) / speeds[axis];
    const bool backwards = std::signbit(speeds[axis]);
    near = std::max(near, backwards ? part : meet);
    far = std::min(far, backwards ? meet : part);
  }
  start_ = near;
  duration_ = far - near;
  RAYSTROKE_OBSERVE("terrain.clip", near, far);
  if (!(duration_ >= 0 && std::isfinite(duration_) && terrain.lowest_ <= terrain.highest_)) return;

  for (int axis = 0; axis < 3; ++axis) {
    const double shift = near * speeds[axis];
    const double travel = duration_ * speeds[axis];
    // Grow the box by more than float32 can lose.
    const double margin = 0x1p-20 * (std::max(-low[axis], high[axis]) + std::abs(travel)) + 0x1p-100;
    const bool fitsFloat = margin < 0x1p100;
    const float boxMin = fitsFloat ? float(boxLow[axis] + shift - margin) : -infinity;
    const float boxMax = fitsFloat ? float(boxHigh[axis] + shift + margin) : infinity;
    const float timePerUnit = fitsFloat ? 1 / float(std::max(std::abs(travel), margin / 8)) : 1;
    axes_[axis] = travel < 0 ? Axis{boxMin, boxMax, -timePerUnit, 3} : Axis{boxMax, boxMin, timePerUnit, 0};
  }
  enter(terrain.pyramid_.topLevel, 0, 0);
}

CellWalk CellWalk::ofSweep(const Terrain& terrain, const Box& box, Vec3 displacement) {
  const Ground ground(terrain);
  const Vec3 a = ground.toGrid(box.min);
  const Vec3 b = ground.toGrid(box.max);
  const Vec3 direction = ground.toGridDirection(displacement);
  const Vec3 slack =
      Vec3{ground.slack().x, ground.slack().y, Ground::rounding * ground.greatestMagnitude()} +
      Vec3{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)} * Ground::rounding;
  return {terrain,
          {Vec3{std::min(a.x, b.x), std::min(a.y, b.y), a.z} - slack * 2,
           Vec3{std::max(a.x, b.x), std::max(a.y, b.y), b.z} + slack * 2},
          direction,
          0,
          1};
}

/// The slab test, on all sixteen blocks of a node at once.
void CellWalk::enter(int level, int column, int row) {
  Node cells;
  if (level == 0) cells = cellBounds(terrain_.grid_, column, row);
  const HeightPyramid::Level& layout = terrain_.pyramid_.levels[level];
  const Node& node =
      level == 0 ? cells : terrain_.pyramid_.nodes[layout.firstNode + row * layout.columns + column];
  const auto& [x, y, z] = axes_;

  const auto size = float(1 << 2 * level);
  const auto timeAt = [size](const Axis& axis, int index, int side, float face) {
    return ((lanes + float(4 * index + side)) * size - face) * axis.timePerUnit;
  };
  const F32x4 enterX = simd::max(timeAt(x, column, x.flip & 1, x.front), F32x4{});
  const F32x4 leaveX = simd::min(timeAt(x, column, ~x.flip & 1, x.back), simd::splat(limit_));
  const F32x4 enterY = timeAt(y, row, y.flip & 1, y.front);
  const F32x4 leaveY = timeAt(y, row, ~y.flip & 1, y.back);
  const float* nearHeights = z.flip ? node.high : node.low;
  const float* farHeights = z.flip ? node.low : node.high;
  // A table of sixteen 4-bit entries. It reverses the bits of its index where the box moves toward -x.
  const std::uint64_t inTravelOrder = x.flip ? 0xf7b3d591e6a2c480 : 0xfedcba9876543210;

  Frame& frame = frames_[level];
  unsigned met = 0;
  for (int line = 0; line < 4; ++line) {
    const F32x4 enterZ = (simd::load<F32x4>(nearHeights + 4 * line) - z.front) * z.timePerUnit;
    const F32x4 leaveZ = (simd::load<F32x4>(farHeights + 4 * line) - z.back) * z.timePerUnit;
    const F32x4 enter = simd::max(enterZ, simd::max(enterX, simd::splat(enterY[line])));
    const F32x4 leave = simd::min(leaveZ, simd::min(leaveX, simd::splat(leaveY[line])));
    simd::store(frame.entryTimes + 4 * line, enter);
    const unsigned blocks = simd::bits(simd::I32x4(enter <= leave));
    const unsigned ordered = unsigned(inTravelOrder >> (4 * blocks)) & 15;
    met |= ordered << (4 * (line ^ y.flip));
  }
  RAYSTROKE_OBSERVE("terrain.node", level, 4.0 * size * column, 4.0 * size * row, 4.0 * size,
                    std::popcount(met));
  frame.pending = met;
  frame.column = 4 * column;
  frame.row = 4 * row;
  level_ = level;
}

bool CellWalk::next() {
  const int flip = 4 * axes_[1].flip + axes_[0].flip;
  while (level_ <= terrain_.pyramid_.topLevel) {
    Frame& frame = frames_[level_];
    if (frame.pending == 0) {
      ++level_;
      continue;
    }
    const int block = std::countr_zero(frame.pending) ^ flip;
    frame.pending &= frame.pending - 1;
    if (frame.entryTimes[block] > limit_) continue;
    column_ = frame.column + (block & 3);
    row_ = frame.row + (block >> 2);
    if (level_ == 0) {
      RAYSTROKE_OBSERVE("terrain.cell", column_, row_, start_ + duration_ * frame.entryTimes[block]);
      return true;
    }
    enter(level_ - 1, column_, row_);
  }
  return false;
}

void CellWalk::shorten(double time) {
  // The margins of the box outweigh this rounding. A NaN, from a path of no duration, leaves the limit alone.
  limit_ = std::min(limit_, float((time - start_) / duration_) + 0x1p-20F);
}

}  // namespace raystroke::terrain
