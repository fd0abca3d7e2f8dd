// Lays lines out one after another, so that a shader finds a segment's ends and its neighbours side by side.

#include <algorithm>
#include <bit>

#include "map/thin.hpp"
#include "map/wavefront.hpp"
#include "raystroke/limits.hpp"

namespace raystroke::map {

namespace {

/// From a quarter of a pixel at zoom 21, to the same where the world is 128 pixels wide.
constexpr double finestError = 0x1p-32, coarsestError = 0x1p-9;
/// A level earns its memory where it has at most this share of the points of the next finer one. An offset
/// magnifies the detail that is too small to see, so it gains more from thinning.
constexpr double worthwhileShare = 0.6, worthwhileShareWithOffset = 0.75;

std::int32_t floatBits(double value) {
  return std::bit_cast<std::int32_t>(float(std::clamp(value, -3e38, 3e38)));
}

/// Whole steps, which wrap round in 32 bits, and a fraction in this many bits.
std::pair<std::int32_t, std::uint32_t> toSteps(double worlds, int bits) {
  const auto fixed = std::int64_t(std::floor(std::min(worlds, 0x1p20) * format.stepsPerWorld * (1 << bits)));
  return {std::int32_t(fixed >> bits), std::uint32_t(fixed & ((1 << bits) - 1))};
}

void fillLastRow(Array<Texel>& texels) {
  const std::size_t row = format.rowLength;
  while (texels.size() > row && texels.size() % row != 0) texels.push_back({});
}

class LevelWriter {
 public:
  explicit LevelWriter(const Projected& map)
      : map_(map),
        hasLooks_(!map.widths.empty() || !map.colors.empty() || !map.heights.empty() || map.options.dashed ||
                  map.options.arrows),
        hasExtras_(map.mayPause() || (map.isOffset() && (map.options.dashed || map.options.arrows))),
        level_{.starts = {0}, .valueOrigin = map.valueOrigin, .timeOrigin = map.timeOrigin} {}

  void addLine(Path& path, std::size_t feature, double side) {
    if (path.points.empty()) return;
    if (map_.isOffset()) {
      growWavefront(map_, side, path, wavefront_);
      addJoints(path.points.size());
    }
    const std::size_t last = path.points.size() - 1;
    // A line that never moves is a dot, and not a pause.
    const auto pausesAt = [&](std::size_t point) {
      if (last == 1 || point == last || !map_.mayPause() || !path.waitsAt(point)) return false;
      const Vertex& next = path.points[point + 1];
      return path.points[point].time != next.time || path.points[point].value != next.value;
    };
    const std::size_t firstMove = pausesAt(0) ? 1 : 0;
    const std::size_t lastMove = last - (pausesAt(last - 1) ? 2 : 1);
    const bool hasSeam = path.closed && map_.options.dashed && !map_.isOffset();
    if (hasSeam) addPoint(path.points[last], format.joins, last);
    for (std::size_t point = 0; point < last; ++point) {
      int word = int(feature % format.featureNumbers) | format.segment;
      if (point <= firstMove && (!path.closed || map_.options.dashed)) word |= format.opens;
      if (path.closed || point < lastMove) word |= format.joins;
      if (pausesAt(point)) word |= format.pause;
      addPoint(path.points[point], word, point);
    }
    addPoint(path.points[last], hasSeam ? format.opens : 0, last);
    if (!path.closed || map_.isOffset()) return;
    // The last join of a ring turns toward its second place. The joints of an offset ring lead there
    // themselves.
    Vertex second = path.points[firstMove + 1];
    second.place.x += std::nearbyint(path.points[last].place.x - path.points[0].place.x);
    addPoint(second, 0, 0);
  }

  void endFeature() { level_.starts.push_back(std::uint32_t(level_.places.size())); }
  std::size_t pointCount() const { return level_.places.size(); }

  Level finish() {
    addBoxes();
    level_.firstLeaf = std::uint32_t(level_.joints.size() / 2);
    level_.joints.append(leaves_);
    level_.legs.append(leafLegs_);
    for (Array<Texel>* texels : {&level_.places, &level_.looks, &level_.extras, &level_.joints, &level_.legs})
      fillLastRow(*texels);
    return std::move(level_);
  }

 private:
  void addPoint(const Vertex& vertex, int word, std::size_t point) {
    const auto [wholeX, partX] = toSteps(vertex.place.x, 16);
    const auto [wholeY, partY] = toSteps(vertex.place.y, 16);
    if (hasLooks_) {
      const auto [whole, part] = toSteps(vertex.distance, 32 - format.distanceShift);
      word |= int(part << format.distanceShift);
      level_.looks.push_back(
          {std::int32_t(vertex.color), floatBits(vertex.width), floatBits(vertex.height), whole});
    }
    level_.places.push_back({wholeX, wholeY, std::int32_t(partX | partY << 16), word});
    if (!hasExtras_) return;
    const double lengthening = map_.isOffset() ? wavefront_.lengthening[point] : 0;
    level_.extras.push_back({floatBits(lengthening), floatBits(vertex.value), floatBits(vertex.time),
                             floatBits(vertex.time - float(vertex.time))});
  }

  /// The joints that points start as are kept apart, so that they can lie in the order of the points.
  void addJoints(std::size_t points) {
    const std::size_t firstPoint = level_.places.size();
    const std::size_t firstJoint = level_.joints.size() / 2;
    for (std::size_t index = 0; index < wavefront_.joints.size(); ++index) {
      const Joint& joint = wavefront_.joints[index];
      Texel* texels = (index < points ? leaves_ : level_.joints).extend(2);
      const std::size_t successor = std::isinf(joint.until) ? 0 : firstJoint + joint.successor - points;
      texels[0] = {floatBits(joint.until), std::int32_t(successor), std::int32_t(firstPoint + joint.first),
                   std::int32_t(firstPoint + joint.last)};
      texels[1] = {floatBits(joint.base.x), floatBits(joint.base.y), floatBits(joint.velocity.x),
                   floatBits(joint.velocity.y)};
      if (map_.heights.empty()) continue;
      for (const Leg leg : {joint.in, joint.out})
        (index < points ? leafLegs_ : level_.legs).push_back(std::bit_cast<Texel>(leg));
    }
  }

  void addBoxes() {
    const Array<Texel>& places = level_.places;
    for (std::size_t first = 0; first < places.size(); first += format.chunkSize) {
      Texel box{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
      for (std::size_t point = first; point < std::min(first + format.chunkSize, places.size()); ++point) {
        if (!(places[point].w & format.segment)) continue;
        const Texel& from = places[point];
        const Texel& to = places[point + 1];
        box = {std::min({box.x, from.x, to.x}), std::min({box.y, from.y, to.y}),
               std::max({box.z, from.x, to.x}), std::max({box.w, from.y, to.y})};
      }
      for (const double steps : {double(box.x), double(box.y), box.z + 1.0, box.w + 1.0}) {
        level_.boxes.push_back(steps / format.stepsPerWorld);
      }
    }
  }

  const Projected& map_;
  bool hasLooks_, hasExtras_;
  Level level_;
  Array<Texel> leaves_, leafLegs_;
  Wavefront wavefront_;
};

}  // namespace

struct Packer::State {
  Projected map;
  Array<float> ranks;
  /// The ranks are right for this error and any greater.
  double rankedTo = INFINITY;

  void rankTo(double error) {
    if (error >= rankedTo) return;
    ranks.resize(map.places.size());
    for (std::size_t line = 0; line < map.lineCount(); ++line) rankPoints(map, line, error, ranks);
    rankedTo = error;
  }
};

Packer::Packer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Packer::Packer(Packer&&) noexcept = default;
Packer::~Packer() = default;

Result<Packer> Packer::create(const Features& features, const Options& options) {
  Result<Projected> map = project(features, options);
  if (map.failed()) return map.error();
  if (options.dashed && options.meters) measureGround(*map, true);
  return Packer(std::make_unique<State>(State{.map = *std::move(map)}));
}

Result<Level> Packer::pack(double error) {
  if (!(error >= 0)) return invalidInput("error", "must be 0 or more");
  error = std::min(error, 1.0);
  const Projected& map = state_->map;
  if (error > 0) state_->rankTo(error);
  const std::span<const float> ranks = error > 0 ? state_->ranks : std::span<const float>();
  const Options& options = map.options;
  const int sides = options.right && options.left && map.offsets.empty() ? 2 : 1;
  LevelWriter writer(map);
  Path path;
  for (int side = 0; side < sides; ++side) {
    for (std::size_t feature = 0; feature < map.featureCount(); ++feature) {
      for (std::size_t line = map.firstLine[feature]; line < map.firstLine[feature + 1]; ++line) {
        trace(map, line, error, ranks, path);
        writer.addLine(path, feature, side == 0 && options.right ? 1 : -1);
      }
      writer.endFeature();
      if (writer.pointCount() > limits::outputVertices)
        return limitExceeded("the layer", "has too many points");
    }
  }
  return writer.finish();
}

Array<double> Packer::worthwhileErrors() {
  const Projected& map = state_->map;
  state_->rankTo(finestError);
  const double share = map.isOffset() ? worthwhileShareWithOffset : worthwhileShare;
  double finer = double(map.places.size()) + map.travel / longestSegment(map, 0);
  Array<double> errors;
  for (int doublings = 0; finestError * (1 << doublings) <= coarsestError; ++doublings) {
    const double error = finestError * (1 << doublings);
    const auto kept = std::ranges::count_if(state_->ranks, [=](float rank) { return rank > error * error; });
    const double points = double(kept) + map.travel / longestSegment(map, error);
    if (points >= share * finer) continue;
    finer = points;
    errors.push_back(error);
  }
  return errors;
}

}  // namespace raystroke::map
