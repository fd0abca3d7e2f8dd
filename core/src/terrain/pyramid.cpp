#include "terrain/pyramid.hpp"

#include <algorithm>

#include "math/simd.hpp"

namespace raystroke::terrain {

namespace {

using simd::F32x4;

constexpr float infinity = std::numeric_limits<float>::infinity();

int nodesAcross(int samples, int level) { return ((samples - 2) >> (2 * level + 2)) + 1; }

}  // namespace

Node cellBounds(const Grid& grid, int nodeColumn, int nodeRow) {
  const int columns = grid.columns;
  const auto inGrid = simd::I32x4{0, 1, 2, 3} < columns - 1 - 4 * nodeColumn;
  Node node;
  for (int line = 0; line < 4; ++line) {
    F32x4 low = simd::splat(infinity);
    F32x4 high = -low;
    if (const int row = 4 * nodeRow + line; row < grid.rows - 1) {
      const float* here = &grid.heights[row * columns + 4 * nodeColumn];
      const auto first = simd::load<F32x4>(here);
      const auto right = simd::load<F32x4>(here + 1);
      const auto up = simd::load<F32x4>(here + columns);
      const auto last = simd::load<F32x4>(here + columns + 1);
      // Both triangles need the diagonal's ends. A void at another corner drops out of min and max.
      const auto hasGround = inGrid & (first - last <= infinity);
      low = hasGround ? simd::min(simd::min(simd::min(first, last), right), up) : low;
      high = hasGround ? simd::max(simd::max(simd::max(first, last), right), up) : high;
    }
    simd::store(node.low + 4 * line, low);
    simd::store(node.high + 4 * line, high);
  }
  return node;
}

void padHeights(Grid& grid) {
  const std::size_t count = grid.heights.size();
  grid.heights.reserve(count + 4);
  std::memset(grid.heights.data() + count, 0, 4 * sizeof(float));
}

HeightPyramid buildPyramid(const Grid& grid) {
  HeightPyramid pyramid;
  auto& [nodes, levels, topLevel] = pyramid;
  int nodeCount = 0;
  while (nodesAcross(std::max(grid.columns, grid.rows), topLevel) > 1) {
    ++topLevel;
    levels[topLevel] = {nodeCount, nodesAcross(grid.columns, topLevel)};
    nodeCount += levels[topLevel].columns * nodesAcross(grid.rows, topLevel);
  }
  Node empty;
  for (int block = 0; block < 16; ++block) {
    empty.low[block] = infinity;
    empty.high[block] = -infinity;
  }
  nodes.assign(nodeCount, empty);

  for (int level = 0; level < topLevel; ++level) {
    const HeightPyramid::Level& above = levels[level + 1];
    const int columns = nodesAcross(grid.columns, level);
    for (int row = 0, rows = nodesAcross(grid.rows, level); row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const Node node = level == 0 ? cellBounds(grid, column, row)
                                     : nodes[levels[level].firstNode + row * columns + column];
        float low = infinity;
        float high = -infinity;
        for (int block = 0; block < 16; ++block) {
          low = node.low[block] < low ? node.low[block] : low;
          high = node.high[block] > high ? node.high[block] : high;
        }
        Node& parent = nodes[above.firstNode + row / 4 * above.columns + column / 4];
        parent.low[row % 4 * 4 + column % 4] = low;
        parent.high[row % 4 * 4 + column % 4] = high;
      }
    }
  }
  return pyramid;
}

}  // namespace raystroke::terrain
