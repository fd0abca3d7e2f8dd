#pragma once

#include "raystroke/array.hpp"

namespace raystroke::terrain {

class CellWalk;
class Ground;

/// The lowest and highest ground in each of 4 x 4 blocks of cells, row by row.
struct Node {
  float low[16];
  float high[16];
};

/// A min-max pyramid over a Terrain's heights. A node of level n covers 4^(n + 1) cells each way. Level 0 is
/// not stored: it is computed from the samples.
struct HeightPyramid {
  struct Level {
    int firstNode;
    int columns;
  };
  static constexpr int maxLevels = 14;

  Array<Node> nodes;
  Level levels[maxLevels]{};
  int topLevel = 0;
};

}  // namespace raystroke::terrain
