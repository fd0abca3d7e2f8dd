#pragma once

// Terrain in longitude and latitude, in degrees, with heights and distances in metres. The earth is a sphere,
// and the way between two places is the shorter great-circle arc.

#include <cstdint>
#include <optional>

#include "raystroke/polygons.hpp"
#include "raystroke/terrain.hpp"

namespace raystroke::geo {

/// What a grid's y measures: latitude, or Web Mercator's northing scaled to run from -180 to 180.
enum class Projection : std::uint8_t { Geographic, WebMercator };

/// The part of the earth's curvature that light follows in ordinary air.
inline constexpr double standardRefraction = 0.13;

struct Profile {
  /// Longitude, latitude and height. The height is NaN where there is no ground.
  Array<Vec3> points;
  /// Along the sphere, from the start.
  Array<double> distances;
  double ascent = 0;
  double descent = 0;
};

/// What a path's heights are measured from.
enum class Heights : std::uint8_t { AboveGround, AboveSea };

struct LinkOptions {
  Heights heights = Heights::AboveGround;
  double refraction = standardRefraction;
  /// In hertz.
  std::optional<double> frequency;
};

/// The lowest point of a path over the ground.
struct Clearance {
  /// Negative under the ground.
  double least;
  /// Longitude, latitude and the ground's height, and how far along the path that is.
  Vec3 at;
  double distance;
  /// The least ratio of the clearance to the first Fresnel zone's radius. NaN without a frequency.
  double fresnel;
  /// False where the path passes a void or leaves the data.
  bool complete;
};

class Elevation {
 public:
  static Result<Elevation> create(Grid grid, Projection projection = Projection::Geographic);

  /// NaN where there is no ground.
  Result<double> heightAt(Vec2 lngLat) const;
  /// A point at each input point, at each triangle edge crossed, and in each void. The gaps between lines
  /// count for nothing.
  Result<Profile> profile(const Lines& lines) const;
  template <detail::LineRange Points>
  Result<Profile> profile(const Points& points) const {
    return profile(detail::PackedLines(points).view());
  }
  /// The z of each end is above the ground. That of `blockedAt` is absolute.
  Result<Sight> lineOfSight(Vec3 from, Vec3 to, double refraction = standardRefraction) const;
  /// The line of lineOfSight(), which is blocked just where `least` is negative. Like clearance(), it is
  /// empty with no ground under the path, or none under a point whose height is counted from it.
  Result<std::optional<Clearance>> link(Vec3 from, Vec3 to, const LinkOptions& options = {}) const;
  /// The height changes evenly from point to point. The ground counts for `radius` to each side, and all
  /// round each corner.
  Result<std::optional<Clearance>> clearance(const Lines& route, Heights heights = Heights::AboveGround,
                                             double radius = 0) const;
  /// Whether no void and no edge of the data is nearer than `radius`.
  bool covers(Vec2 lngLat, double radius) const;
  /// The outline of the samples that are seen, cut at the antimeridian.
  Result<Polygons> viewshed(Vec3 eye, const ViewshedOptions& options,
                            double refraction = standardRefraction) const;

  /// Its x and y are those of toPlane().
  const Terrain& terrain() const { return terrain_; }
  /// The longitude comes within 180 degrees of the grid's middle.
  Vec2 toPlane(Vec2 lngLat) const;
  /// From a column and a row. The longitude is not wrapped.
  Vec2 lngLatOf(Vec2 place) const;
  double middleLongitude() const;

 private:
  Elevation(Terrain terrain, Projection projection) : terrain_(std::move(terrain)), projection_(projection) {}

  Terrain terrain_;
  Projection projection_;
};

}  // namespace raystroke::geo
