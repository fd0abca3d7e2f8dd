#include "geo/elevation_model.hpp"
#include "geo/elevation_outline.hpp"
#include "math/checks.hpp"
#include "terrain/ground.hpp"
#include "terrain/viewshed.hpp"

namespace raystroke::geo {

namespace {

/// Past this, great circles bend so much on the grid that a sweep by columns no longer runs front to back.
constexpr double maxBend = 0.5;

/// Gives the 3D position of each sample of a mask, relative to an eye on the curved earth.
class GlobeViewshed final : public terrain::ViewshedSweep {
 public:
  GlobeViewshed(const Elevation& elevation, Vec3 from, const ViewshedOptions& options, double refraction)
      : elevation_(elevation), earth_(refraction), options_(options), from_(from), up_(toUnit({0, from.y})) {}

  /// Chooses the block of samples that holds the radius. False where it comes too near a pole.
  bool chooseBlock(SampleMask& mask) {
    const terrain::Ground ground(elevation_.terrain());
    const Grid& grid = ground.grid();
    const Vec2 plane = elevation_.toPlane({from_.x, from_.y});
    const Vec2 place = ground.toGrid(plane);
    const double rowAngle =
        elevation_.lngLatOf(place + Vec2{0, 0.5}).y - elevation_.lngLatOf(place - Vec2{0, 0.5}).y;
    cellSize_ = Vec2{grid.spacing.x * up_.x, rowAngle} * (radiansPerDegree * earthRadius);
    columnsPerTurn_ = columnsPerTurn(grid);

    const double angularRadius = std::min(options_.radius / earthRadius, angleToFarthestCorner());
    const double degrees = angularRadius / radiansPerDegree;
    if (std::abs(from_.y) + degrees + 2 * std::abs(rowAngle) >= 90) return false;
    const Vec3 nearestPole = toUnit({0, std::abs(from_.y) + degrees});
    bend = 2 * angularRadius * nearestPole.z / nearestPole.x *
           std::max(1.0, std::abs(cellSize_.x / cellSize_.y));
    if (bend > maxBend) return false;

    const double halfWidth = degrees / nearestPole.x;
    const Vec2 a = ground.toGrid(Vec2{plane.x - halfWidth, elevation_.toPlane({0, from_.y - degrees}).y});
    const Vec2 b = ground.toGrid(Vec2{plane.x + halfWidth, elevation_.toPlane({0, from_.y + degrees}).y});
    mask.firstColumn = int(std::max<double>(std::floor(std::min(a.x, b.x)), -columnsPerTurn_));
    mask.firstRow = int(std::max(std::min(a.y, b.y), 0.0));
    last[0] = int(std::min(std::ceil(std::max(a.x, b.x)), ground.lastSample().x + columnsPerTurn_)) -
              mask.firstColumn;
    last[1] = int(std::min(std::ceil(std::max(a.y, b.y)), ground.lastSample().y)) - mask.firstRow;
    mask.columns = last[0] + 1;
    mask.rows = last[1] + 1;
    mask_ = &mask;
    eye = place - Vec2{double(mask.firstColumn), double(mask.firstRow)};
    touchDepth = ground.touchDepth({place.x, place.y, from_.z});

    for (int column = 0; column < mask.columns; ++column) {
      meridians_.push_back(
          toUnit({elevation_.lngLatOf({double(mask.firstColumn + column), 0}).x - plane.x, 0}));
    }
    for (int row = 0; row < mask.rows; ++row) {
      parallels_.push_back(toUnit({0, elevation_.lngLatOf({0, double(mask.firstRow + row)}).y}));
    }
    return true;
  }

  Sample place(int column, int row) const override {
    const Vec3 meridian = meridians_[column];
    const Vec3 parallel = parallels_[row];
    const double outward = parallel.x * meridian.x;
    const Vec2 level{parallel.x * meridian.y, up_.x * parallel.z - up_.z * outward};
    const double sine = length(level);
    const double distance = earthRadius * math::atan2(sine, up_.z * parallel.z + up_.x * outward);

    const Grid& grid = elevation_.terrain().grid();
    column += mask_->firstColumn;
    if (columnsPerTurn_ != 0) column = (column + columnsPerTurn_) % columnsPerTurn_;
    const double height = grid.heights[(mask_->firstRow + row) * grid.columns + column];
    const Vec2 ground = earth_.toTangentFrame(distance, height);
    const double scale = sine > 0 ? ground.x / sine : 0;

    double target = ground.y - from_.z;
    if (options_.targetHeight > 0) {
      // A mast leans away from the eye, so its top appears where a lower point above its foot would.
      const double top = height + options_.targetHeight;
      target =
          (earth_.toTangentFrame(distance, top).y - from_.z) * earth_.scaleAt(height) / earth_.scaleAt(top);
    }
    return {{level.x * scale / cellSize_.x, level.y * scale / cellSize_.y, ground.y - from_.z},
            distance <= options_.radius ? target : terrain::noGround};
  }

 private:
  /// No sample of a grid that spans less than a quarter of the longitudes is farther than its corners.
  double angleToFarthestCorner() const {
    const terrain::Ground ground(elevation_.terrain());
    const Vec2 far = ground.lastSample();
    if (far.x * std::abs(ground.grid().spacing.x) > 90) return math::pi;
    double angle = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const Vec2 lngLat = elevation_.lngLatOf({corner & 1 ? far.x : 0, corner & 2 ? far.y : 0});
      angle = std::max(angle, angleBetween(toUnit(lngLat), toUnit({from_.x, from_.y})));
    }
    return angle;
  }

  const Elevation& elevation_;
  EffectiveEarth earth_;
  ViewshedOptions options_;
  /// With an absolute height.
  Vec3 from_;
  /// The eye's vertical, with the earth turned so that its longitude is 0.
  Vec3 up_;
  /// The size of a cell at the eye, in metres east and north.
  Vec2 cellSize_{};
  int columnsPerTurn_ = 0;
  const SampleMask* mask_ = nullptr;
  Array<Vec3> meridians_;
  Array<Vec3> parallels_;
};

}  // namespace

bool Elevation::covers(Vec2 lngLat, double radius) const {
  const Grid& grid = terrain_.grid();
  const double angle = std::min(radius / earthRadius, math::pi);
  const double chord = 2 * math::unitVector(angle / 2).y;
  const Vec3 center = toUnit({0, lngLat.y});
  const bool wraps = columnsPerTurn(grid) != 0 && grid.columns > columnsPerTurn(grid);
  // Without voids, only the two ends of a row can fall short.
  const int stride = terrain::Ground(terrain_).hasVoids() ? 1 : grid.columns - 1;
  Array<Vec2> meridians;
  for (int column = 0; column < grid.columns; ++column)
    meridians.push_back(unitOfDegrees(lngLatOf({double(column), 0}).x - lngLat.x));
  for (int row = 0; row < grid.rows; ++row) {
    const double latitude = lngLatOf({0, double(row)}).y;
    if (std::abs(latitude - lngLat.y) * radiansPerDegree > angle) continue;
    const Vec2 parallel = unitOfDegrees(latitude);
    const bool isRim = row == 0 || row + 1 == grid.rows;
    for (int column = 0; column < grid.columns; column += isRim ? 1 : stride) {
      const bool isSide = !wraps && (column == 0 || column + 1 == grid.columns);
      if (!isRim && !isSide && !std::isnan(grid.heights[row * grid.columns + column])) continue;
      const Vec3 sample{parallel.x * meridians[column].x, parallel.x * meridians[column].y, parallel.y};
      if (length(sample - center) < chord) return false;
    }
  }
  return true;
}

Result<Polygons> Elevation::viewshed(Vec3 eye, const ViewshedOptions& options, double refraction) const {
  for (const Failure& failure : {checkLngLat({eye.x, eye.y}, "eye"), terrain::checkViewshed(eye, options),
                                 checkRefraction(refraction)}) {
    if (failure) return *failure;
  }
  const double ground = *heightAt({eye.x, eye.y});
  if (std::isnan(ground)) return invalidInput("eye", "is over a void or outside the data");

  GlobeViewshed scene(*this, eye + Vec3{0, 0, ground}, options, refraction);
  SampleMask mask{};
  if (!scene.chooseBlock(mask)) return limitExceeded("radius", "is too large for this latitude");
  mask.flags.assign(mask.columns * mask.rows, 0);
  if (eye.z >= -scene.touchDepth) scene.markSeen(mask.flags.data(), mask.columns);
  return outline(*this, mask);
}

}  // namespace raystroke::geo
