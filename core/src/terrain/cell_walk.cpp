#include "terrain/cell_walk.hpp"

#include "terrain/ground.hpp"
#include "terrain/pyramid.hpp"

namespace raystroke::terrain {

using namespace simd;

namespace {

constexpr F32x4 lanes{0, 1, 2, 3};

}  // namespace

CellWalk::CellWalk(const Terrain& terrain, const Box& box, Vec3 direction, double near, double far)
    : terrain_(terrain), level_(terrain.pyramid_.topLevel + 1) {
  frames_[over].pending = frames_[over].column = frames_[over].row = 0;
  // Vectors throughout, since wasm engines branch on a choice between two numbers.
  const F64x2 low[] = {{0, 0}, splat(double(terrain.lowest_))};
  const F64x2 high[] = {{terrain.grid_.columns - 1.0, terrain.grid_.rows - 1.0},
                        splat(double(terrain.highest_))};
  const F64x2 boxLow[] = {{box.min.x, box.min.y}, splat(box.min.z)};
  const F64x2 boxHigh[] = {{box.max.x, box.max.y}, splat(box.max.z)};
  const F64x2 speeds[] = {{direction.x, direction.y}, splat(direction.z)};

  // Cut the path to the terrain's bounds in double precision, so that a distant start costs no float32
  // precision.
  F64x2 from = splat(near);
  F64x2 until = splat(far);
  for (int pair = 0; pair < 2; ++pair) {
    const F64x2 meet = (low[pair] - boxHigh[pair]) / speeds[pair];
    const F64x2 part = (high[pair] - boxLow[pair]) / speeds[pair];
    const auto backwards = Mask64x2(speeds[pair]) < 0;
    from = max(from, backwards ? part : meet);
    until = min(until, backwards ? meet : part);
  }
  from = max(from, swapped(from));
  until = min(until, swapped(until));
  start_ = from[0];
  duration_ = until[0] - from[0];
  RAYSTROKE_OBSERVE("terrain.clip", from[0], until[0]);
  if (!(duration_ >= 0 && std::isfinite(duration_) && terrain.lowest_ <= terrain.highest_)) return;

  F64x2 boxMin[2], boxMax[2], way[2];
  for (int pair = 0; pair < 2; ++pair) {
    const F64x2 shift = from * speeds[pair];
    const F64x2 travel = duration_ * speeds[pair];
    // Grow the box by more than float32 can lose.
    const F64x2 margin = 0x1p-20 * (max(-low[pair], high[pair]) + abs(travel)) + 0x1p-100;
    const auto fitsFloat = margin < 0x1p100;
    boxMin[pair] = fitsFloat ? boxLow[pair] + shift - margin : splat(-HUGE_VAL);
    boxMax[pair] = fitsFloat ? boxHigh[pair] + shift + margin : splat(HUGE_VAL);
    const F64x2 distance = fitsFloat ? max(abs(travel), margin * 0.125) : splat(1.0);
    way[pair] = travel < 0 ? -distance : distance;
  }
  const F32x4 least = narrowed(boxMin[0], boxMin[1]);
  const F32x4 most = narrowed(boxMax[0], boxMax[1]);
  const F32x4 travel = narrowed(way[0], way[1]);
  store(front_, travel < 0 ? least : most);
  store(back_, travel < 0 ? most : least);
  store(timePerUnit_, 1 / travel);
  store(backwards_, travel < 0);
  flip_ = (backwards_[0] & 3) | (backwards_[1] & 12);
  store(order_, U8x16{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} ^ std::uint8_t(flip_));
  openBlock();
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

[[gnu::always_inline]] inline unsigned CellWalk::meetBlocks(const auto& nearHeights, const auto& farHeights,
                                                            F32x4 lateX, F32x4 lateY) {
  const int level = level_ - 1;
  // The corners of the first block that are met first and last, as x, y, x, y. All are whole numbers.
  const auto backwards = load<I32x4>(backwards_);
  const I32x4 sides = __builtin_shufflevector(backwards, ~backwards, 0, 1, 4, 5);
  const F32x4 size = splat(float(1 << 2 * level));
  const F32x4 starts = __builtin_convertvector(4 * I32x4{column_, row_, column_, row_} - sides, F32x4);
  const F32x4 enterX = max(((lanes + starts[0]) * size - front_[0]) * timePerUnit_[0], lateX);
  const F32x4 enterY = max(((lanes + starts[1]) * size - front_[1]) * timePerUnit_[1], lateY);
  const F32x4 leaveX = min(((lanes + starts[2]) * size - back_[0]) * timePerUnit_[0], splat(limit_));
  const F32x4 leaveY = ((lanes + starts[3]) * size - back_[1]) * timePerUnit_[1];
  const F32x4 front = splat(front_[2]), back = splat(back_[2]), timePerUnit = splat(timePerUnit_[2]);

  I32x4 meets[4];
#pragma GCC unroll 4
  for (int line = 0; line < 4; ++line) {
    const F32x4 enter = max((nearHeights(line) - front) * timePerUnit, max(enterX, splat(enterY[line])));
    const F32x4 leave = min((farHeights(line) - back) * timePerUnit, min(leaveX, splat(leaveY[line])));
    store(frames_[level].entryTimes + 4 * line, enter);
    meets[line] = I32x4(enter <= leave);
  }
  const unsigned met = bitsInOrder(meets, load<U8x16>(order_));
  RAYSTROKE_OBSERVE("terrain.node", level, (4 << 2 * level) * column_, (4 << 2 * level) * row_,
                    4 << 2 * level, std::popcount(met));
  return met;
}

[[gnu::always_inline]] inline unsigned CellWalk::meetNode(const Node& node) {
  const float* near = backwards_[2] != 0 ? node.high : node.low;
  const float* far = backwards_[2] != 0 ? node.low : node.high;
  return meetBlocks([near](int line) { return load<F32x4>(near + 4 * line); },
                    [far](int line) { return load<F32x4>(far + 4 * line); }, F32x4{}, F32x4{});
}

/// As meetNode(cellBounds()), in a third of the steps, for a terrain with no voids.
unsigned CellWalk::meetSolidCells() {
  const Grid& grid = terrain_.grid_;
  const int lines = std::min(grid.rows - 1 - 4 * row_, 4);
  const int cells = std::min(grid.columns - 1 - 4 * column_, 4);
  const float* const first = &grid.heights[4 * (row_ * grid.columns + column_)];
  // Upside down for a box that descends, so that the lowest is always the nearest.
  const auto flip = I32x4(splat(timePerUnit_[2])) & INT32_MIN;
  F32x4 near[5], far[5];
#pragma GCC unroll 5
  for (int line = 0; line < 5; ++line) {
    const float* const samples = first + std::min(line, lines) * grid.columns;
    const auto left = F32x4(load<I32x4>(samples) ^ flip);
    const auto right = F32x4(load<I32x4>(samples + 1) ^ flip);
    near[line] = min(left, right);
    far[line] = max(left, right);
  }
  // Cells past the edge of the grid are entered after the end of time.
  const auto lateFrom = [](int count) { return F32x4((I32x4{0, 1, 2, 3} >= count) & I32x4(splat(2.0F))); };
  return meetBlocks([&](int line) { return F32x4(I32x4(min(near[line], near[line + 1])) ^ flip); },
                    [&](int line) { return F32x4(I32x4(max(far[line], far[line + 1])) ^ flip); },
                    lateFrom(cells), lateFrom(lines));
}

inline void CellWalk::keepFrame(unsigned met) {
  const int level = level_ - 1;
  Frame& frame = frames_[level];
  frame.pending = met;
  frame.column = 4 * column_;
  frame.row = 4 * row_;
  levelsPending_ |= unsigned(met != 0) << level;
}

void CellWalk::openNode() {
  const HeightPyramid::Level& layout = terrain_.pyramid_.levels[level_ - 1];
  keepFrame(meetNode(terrain_.pyramid_.nodes[layout.firstNode + row_ * layout.columns + column_]));
}

void CellWalk::openCells() {
  keepFrame(terrain_.hasVoids_ ? meetNode(cellBounds(terrain_.grid_, column_, row_)) : meetSolidCells());
}

bool CellWalk::next() {
  for (int level = takeBlock(); level != over; level = takeBlock()) {
    if (level == 0) return true;
    openBlock();
  }
  return false;
}

void CellWalk::shorten(double time) {
  // The margins of the box outweigh this rounding. A NaN, from a path of no duration, leaves the limit alone.
  limit_ = std::min(limit_, float((time - start_) / duration_) + 0x1p-20F);
  for (unsigned levels = levelsPending_; levels != 0; levels &= levels - 1) {
    const int level = std::countr_zero(levels);
    Frame& frame = frames_[level];
    const auto isLate = [&](int line) { return I32x4(load<F32x4>(frame.entryTimes + 4 * line) > limit_); };
    frame.pending &= ~bitsInOrder({isLate(0), isLate(1), isLate(2), isLate(3)}, load<U8x16>(order_));
    levelsPending_ ^= unsigned(frame.pending == 0) << level;
  }
}

}  // namespace raystroke::terrain
