#pragma once

// The geometry of the map layers: lines are projected, thinned and packed for the shaders, and found under a
// pointer. Places on the map are in worlds: Web Mercator from 0 to 1, with y growing southward.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "raystroke/lines.hpp"

namespace raystroke::map {

/// Each of the last six arrays has a value for every point, or is empty.
struct Features {
  /// Longitude and latitude in degrees. Longitudes run on past 180 where a line crosses the antimeridian.
  Lines lines;
  /// Feature f owns lines firstLine[f] up to firstLine[f + 1].
  std::span<const std::uint32_t> firstLine;
  /// For each line, 1 where it is the ring of a polygon.
  std::span<const std::uint8_t> rings;
  /// For each feature, 1 to leave it out. Its points are not read.
  std::span<const std::uint8_t> skipped;

  std::span<const float> widths;
  /// To the right of travel, in the units of the widths.
  std::span<const float> offsets;
  /// Metres.
  std::span<const float> heights;
  /// Four bytes, with red lowest.
  std::span<const std::uint32_t> colors;
  std::span<const double> values;
  std::span<const double> times;
};

struct Options {
  /// Unset: a polygon's ring is closed, and so is a line of four or more points that ends on its first.
  std::optional<bool> closed;
  /// Whether widths, offsets and dashes are in metres on the ground, and not in pixels.
  bool meters = false;
  /// Each needs the distance along the line, which for dashes in metres is that on the ground.
  bool dashed = false, arrows = false;
  /// Whether long segments must bend over a globe.
  bool curved = false;
  /// Whether segments follow great circles, or are straight on the map.
  bool geodesic = false;
  /// Without Features::offsets: the sides to which an offset of 1 is prepared.
  bool right = false, left = false;
  /// These shape the outer corners of an offset line.
  Join join = Join::Round;
  double miterLimit = 4;
};

/// How a Level is laid out.
struct Format {
  /// With 16 more bits, a position is good to 1/500 of a pixel at zoom 22.
  int stepsPerWorld = 1 << 24;
  /// Texels in a row: the least width that WebGL2 promises.
  int rowLength = 2048;
  /// Points to a box.
  int chunkSize = 256;

  // A point's word holds its feature's number, these flags, and then the fraction of a step of distance.
  int featureNumbers = 0xfffc;
  /// A segment runs from this point to the next.
  int segment = 1 << 16;
  /// That segment is the first of an open line.
  int opens = 1 << 17;
  /// Another segment follows it.
  int joins = 1 << 18;
  /// It has no length: the line waits here, while its time or value changes.
  int pause = 1 << 19;
  // A dashed ring marks its seam on two points that start no segment: `opens` on its last, and `joins` on a
  // copy of that before its first.
  int distanceShift = 20;
};

inline constexpr Format format;

/// Four 32-bit integers, or the bits of floats.
struct Texel {
  std::int32_t x, y, z, w;
};

/// The lines at one level of detail, as the shaders read them. An array of texels that is longer than a row
/// fills whole rows, and one that is not needed is empty.
struct Level {
  /// For each point: whole steps of x and of y, their fractions in 16 bits each, and the word.
  Array<Texel> places;
  /// Colour, width, height, and whole steps of distance along the line.
  Array<Texel> looks;
  /// The distance that a unit of offset adds before this point, the value, and the time in two floats.
  Array<Texel> extras;
  /// How the points move as the offset grows, in two texels for each joint: `until`, `successor`, `first` and
  /// `last`, then `base` and `velocity`. See core/src/map/wavefront.hpp.
  Array<Texel> joints;
  /// For lines with heights and an offset, the `in` and `out` of each joint.
  Array<Texel> legs;
  /// Point i starts as joint firstLeaf + i.
  std::uint32_t firstLeaf = 0;
  /// Feature f has points starts[f] up to starts[f + 1]. Where both sides are prepared, the features come
  /// twice: first to the right, then to the left.
  Array<std::uint32_t> starts;
  /// Least x and y, then greatest, of the segments that start in each chunk, before any offset.
  Array<double> boxes;
  /// What was subtracted from the values and from the times, so that floats hold them well.
  double valueOrigin = 0, timeOrigin = 0;
};

class Packer {
 public:
  /// The input is copied.
  static Result<Packer> create(const Features& features, const Options& options);
  Packer(Packer&&) noexcept;
  ~Packer();

  /// Strays at most `error` worlds from the data; 0 keeps every point.
  Result<Level> pack(double error);
  /// The errors above 0 whose levels are small enough to earn their memory, finest first.
  Array<double> worthwhileErrors();

 private:
  struct State;
  explicit Packer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// How lines at their own heights reach the screen.
struct Camera {
  /// To clip space, from CSS pixels east, south and up of `middle`; 16 numbers, column by column.
  std::span<const double> flat;
  /// To clip space from the unit sphere, or empty; and how far the map has turned into a globe, from 0 to 1.
  std::span<const double> globe;
  double roundness = 0;
  Vec2 middle{};
  /// A metre of height, in CSS pixels of `flat`.
  double meter = 0;
  /// In CSS pixels.
  Vec2 halfViewport{};
  /// CSS pixels on the screen to one of `flat`, at w = 1.
  double focalLength = 1;
  /// The z / w of the ground under the pointer, where that hides what lies behind it.
  double groundDepth = std::numeric_limits<double>::infinity();
};

struct Query {
  /// A place on the map. Where `camera.flat` is given, a point of clip space.
  Vec2 pointer{};
  Camera camera;
  /// No line that stays outside this box, before its offset, can be hit.
  Vec2 least{}, most{};
  /// Whether the world repeats to the east and west.
  bool repeats = false;
  /// CSS pixels to a world.
  double scale = 1;
  /// CSS pixels to a unit of width: in the air, at w = 1 where the units are metres.
  double unit = 1;
  /// Unset: each point's own.
  std::optional<double> width;
  double casing = 0;
  /// All in CSS pixels. `slack` is how far beside a line the pointer may be.
  double minWidth = 0, arrowSize = 0, slack = 0;
  bool buttCaps = false;
  /// Worlds to a unit of offset are `spread.x`, plus `spread.y` times the map's magnification there.
  Vec2 spread{};
  /// For lines in the air, in units of width: a unit of offset, and the layer's greatest offset.
  double offset = 0, farthestOffset = 0;
  /// Which side is shown, where both are prepared.
  bool left = false;
  /// That of the level on the screen, whose corners an offset line then shares.
  double error = 0;
  /// Only the stretch whose times lie in this range counts.
  double from = -std::numeric_limits<double>::infinity(), to = std::numeric_limits<double>::infinity();
};

struct Hit {
  std::uint32_t feature;
  /// CSS pixels from the pointer to the line's edge, or 0 inside it; and to its middle.
  double outside, off;
  /// Metres on the ground from the feature's first point, through its lines in order.
  double distance;
  /// CSS pixels from the pointer to the line's middle, with y up; and the z / w that is drawn there. Only
  /// hits that hold the pointer have been tested against the ground.
  Vec2 toward{};
  double depth = 0;
};

class Picker {
 public:
  /// The input is copied.
  static Result<Picker> create(const Features& features, const Options& options);
  Picker(Picker&&) noexcept;
  ~Picker();

  /// The best hit of each feature that is within the slack, in the order of the features.
  Result<Array<Hit>> pick(const Query& query);

 private:
  struct State;
  explicit Picker(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace raystroke::map
