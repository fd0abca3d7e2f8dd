#include "geo/elevation_model.hpp"
#include "geo/mercator.hpp"
#include "math/checks.hpp"

namespace raystroke::geo {

namespace {

/// A grid that goes all the way round gets its first column again at the end, so that it has no seam.
void closeSeam(Grid& grid) {
  const std::size_t columns = grid.columns;
  ++grid.columns;
  grid.allocate();
  for (std::size_t row = grid.rows; row-- > 0;) {
    float* moved = &grid.heights[row * (columns + 1)];
    std::memmove(moved, &grid.heights[row * columns], columns * sizeof(float));
    moved[columns] = moved[0];
  }
}

}  // namespace

Failure checkLngLat(Vec2 lngLat, const char* subject) {
  if (std::abs(lngLat.y) <= 90 && std::abs(lngLat.x) <= 1e6) return std::nullopt;
  return invalidInput(subject, "is off the globe: are the axes swapped, or the coordinates projected?");
}

Failure checkRefraction(double refraction) {
  if (std::abs(refraction) <= 1) return std::nullopt;
  return invalidInput("refraction", "must be from -1 to 1; radio's four-thirds earth is 0.25");
}

int columnsPerTurn(const Grid& grid) {
  const double count = std::abs(360 / grid.spacing.x);
  const double whole = std::nearbyint(count);
  const bool wraps = count <= grid.columns + 0.5 && std::abs(count - whole) < 1e-3;
  return wraps ? int(whole) : 0;
}

Result<Elevation> Elevation::create(Grid grid, Projection projection) {
  // A last row that rounding puts just past the pole is fine.
  const double pole = projection == Projection::Geographic ? 90 + std::abs(grid.spacing.y) * 1e-3 : 360;
  const double lastRow = grid.origin.y + grid.spacing.y * (grid.rows - 1.0);
  const bool rowsFit = std::abs(grid.origin.y) <= pole && std::abs(lastRow) <= pole;
  const bool columnsFit =
      std::abs(grid.origin.x) <= 720 && std::abs(grid.spacing.x * (grid.columns - 1.0)) <= 720;
  if (!rowsFit || !columnsFit) {
    return invalidInput("grid",
                        "is off the globe: its origin and spacing must be in degrees, longitude first");
  }
  const bool filled = grid.rows > 0 && double(grid.columns) * grid.rows == double(grid.heights.size());
  if (filled && columnsPerTurn(grid) == grid.columns) closeSeam(grid);
  Result<Terrain> terrain = Terrain::create(std::move(grid));
  if (!terrain) return terrain.error();
  return Elevation(std::move(*terrain), projection);
}

double Elevation::middleLongitude() const {
  const Grid& grid = terrain_.grid();
  return grid.origin.x + grid.spacing.x * (grid.columns - 1) / 2;
}

Vec2 Elevation::toPlane(Vec2 lngLat) const {
  const double turns = std::nearbyint((lngLat.x - middleLongitude()) / 360);
  const bool geographic = projection_ == Projection::Geographic;
  return {lngLat.x - 360 * turns,
          geographic ? lngLat.y : mercatorNorthing(lngLat.y * radiansPerDegree) / radiansPerDegree};
}

Vec2 Elevation::lngLatOf(Vec2 place) const {
  const Grid& grid = terrain_.grid();
  const double y = grid.origin.y + place.y * grid.spacing.y;
  const bool geographic = projection_ == Projection::Geographic;
  return {grid.origin.x + place.x * grid.spacing.x,
          geographic ? y : mercatorLatitude(y * radiansPerDegree) / radiansPerDegree};
}

Result<double> Elevation::heightAt(Vec2 lngLat) const {
  if (const Failure failure = checkLngLat(lngLat, "lngLat")) return *failure;
  return terrain_.heightAt(toPlane(lngLat));
}

}  // namespace raystroke::geo
