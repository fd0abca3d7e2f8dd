#include "raystroke/terrain.hpp"

#include "math/checks.hpp"
#include "terrain/ground.hpp"
#include "terrain/pyramid.hpp"

namespace raystroke {

namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// How far rounding can move a coordinate along one axis, in cells.
double slackOf(double origin, double spacing, int count) {
  return terrain::Ground::rounding * (std::abs(origin / spacing) + count);
}

}  // namespace

Result<Terrain> Terrain::create(Grid grid) {
  if (grid.columns < 2 || grid.rows < 2) return invalidInput("grid", "needs at least 2 columns and 2 rows");
  const double count = double(grid.columns) * grid.rows;
  if (count > limits::samples) return limitExceeded("grid", "has more than 400,000,000 samples");
  if (count != double(grid.heights.size()))
    return invalidInput("heights", "must hold columns * rows numbers");

  Terrain terrain;
  terrain.grid_ = std::move(grid);
  Grid& own = terrain.grid_;
  terrain.slack_ = {slackOf(own.origin.x, own.spacing.x, own.columns),
                    slackOf(own.origin.y, own.spacing.y, own.rows)};
  const Vec2 extent{own.spacing.x * (own.columns - 1), own.spacing.y * (own.rows - 1)};
  if (!math::inRange(own.origin) || !math::inRange(own.origin + extent))
    return invalidInput("grid", "reaches beyond 1e30");
  if (!math::inRange(Vec2{1 / own.spacing.x, 1 / own.spacing.y}) ||
      terrain.slack_.x + terrain.slack_.y > 0x1p-6) {
    return invalidInput("spacing", "is zero, or too small to tell the samples apart at this origin");
  }

  float lowest = infinity;
  float highest = -infinity;
  bool hasVoids = false;
  for (std::size_t index = 0; index < own.heights.size(); ++index) {
    float& height = own.heights[index];
    if (height == own.noData) height = std::numeric_limits<float>::quiet_NaN();
    if (height >= lowest && height <= highest) continue;
    if (std::abs(height) > float(limits::magnitude)) {
      return invalidInput("heights", "is infinite or beyond 1e30; if it marks a void, pass it as noData",
                          index);
    }
    if (height < lowest) lowest = height;
    if (height > highest) highest = height;
    hasVoids |= std::isnan(height);
  }
  terrain.lowest_ = lowest;
  terrain.highest_ = highest;
  terrain.hasVoids_ = hasVoids;
  terrain::padHeights(own);
  terrain.pyramid_ = terrain::buildPyramid(own);
  return terrain;
}

Terrain::Terrain(const Terrain& other)
    : Surface(other),
      grid_(other.grid_),
      pyramid_(other.pyramid_),
      lowest_(other.lowest_),
      highest_(other.highest_),
      hasVoids_(other.hasVoids_),
      slack_(other.slack_) {
  // The padding lies past the array's end, so it was not copied.
  terrain::padHeights(grid_);
}

Terrain& Terrain::operator=(const Terrain& other) {
  if (this != &other) *this = Terrain(other);
  return *this;
}

Box Terrain::bounds() const {
  const Vec2 first = grid_.origin;
  const Vec2 last = first + Vec2{grid_.spacing.x * (grid_.columns - 1), grid_.spacing.y * (grid_.rows - 1)};
  return {{std::min(first.x, last.x), std::min(first.y, last.y), lowest_},
          {std::max(first.x, last.x), std::max(first.y, last.y), highest_}};
}

std::array<Vec3, 3> Terrain::triangle(std::uint32_t index) const {
  const int half = int(index % 2);
  const int row = int(index / 2) / (grid_.columns - 1);
  const int column = int(index / 2) % (grid_.columns - 1);
  const auto corner = [&](int right, int up) {
    return Vec3{grid_.origin.x + (column + right) * grid_.spacing.x,
                grid_.origin.y + (row + up) * grid_.spacing.y,
                grid_.heights[(row + up) * grid_.columns + column + right]};
  };
  const bool mirrored = (grid_.spacing.x < 0) != (grid_.spacing.y < 0);
  std::array<Vec3, 3> corners{corner(0, 0), corner(1 - half, half), corner(1, 1)};
  if (mirrored != (half == 1)) std::swap(corners[1], corners[2]);
  return corners;
}

bool Terrain::onRim(std::uint32_t index) const {
  const int row = int(index / 2) / (grid_.columns - 1);
  const int column = int(index / 2) % (grid_.columns - 1);
  // The third corner of the triangle across each edge. The two halves of a cell mirror each other.
  const auto missing = [&](int along, int across) {
    const int c = column + (index % 2 == 0 ? along : across);
    const int r = row + (index % 2 == 0 ? across : along);
    return c < 0 || r < 0 || c >= grid_.columns || r >= grid_.rows ||
           std::isnan(grid_.heights[r * grid_.columns + c]);
  };
  return missing(0, -1) || missing(2, 1) || missing(0, 1);
}

}  // namespace raystroke
