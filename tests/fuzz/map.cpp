#include "input.hpp"
#include "map/pixels.hpp"

using namespace raystroke;

namespace {

/// All that the vertex shader relies on: it must find a joint, and read no texel that is not there.
void checkLevel(const map::Level& level, double spread) {
  const std::size_t count = level.starts.back();
  fuzz::require(count <= level.places.size(), "every point is there");
  for (std::size_t point = 0; point < count; ++point) {
    const int word = level.places[point].w;
    const std::size_t ahead = level.joints.empty() && (word & map::format.joins) ? 2 : 1;
    fuzz::require(!(word & map::format.segment) || point + ahead < count, "a segment has its neighbours");
    const Vec2 place = test::drawnPlace(level, point, spread);
    fuzz::require(std::isfinite(place.x + place.y), "every point is drawn somewhere");
  }
  for (std::size_t joint = 0; joint < (level.joints.empty() ? 0 : level.firstLeaf + count); ++joint) {
    const map::Texel life = level.joints[2 * joint];
    fuzz::require(std::size_t(life.z) < count && std::size_t(life.w) < count, "a joint holds real points");
    if (test::floatOf(life.x) > 1e30) continue;
    const bool isLater = joint >= level.firstLeaf || std::size_t(life.y) > joint;
    fuzz::require(isLater && std::size_t(life.y) < level.firstLeaf, "successors lead to an end");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  const auto flags = input.ConsumeIntegral<std::uint16_t>();
  const auto flag = [&](int bit) { return bool(flags >> bit & 1); };
  const double degrees = input.PickValueInArray({1e-9, 1e-3, 10.0});
  const map::Options options{.closed = flag(0) ? std::optional(flag(1)) : std::nullopt,
                             .meters = flag(2),
                             .dashed = flag(3),
                             .curved = flag(4) && degrees < 1,
                             .geodesic = flag(5) && (degrees < 1 || size < 12),
                             .right = flag(6),
                             .left = flag(7),
                             .join = Join(input.ConsumeIntegralInRange(0, 2))};
  const double unit = degrees / 360;
  const double error = input.ConsumeIntegralInRange(0, 8) * unit / 8;
  const double spread = input.ConsumeIntegralInRange(0, 40) * unit / 4;

  test::MapInput lines;
  std::vector<float> floats;
  std::vector<double> doubles;
  while (lines.zeros.size() < 3 && input.remaining_bytes() > 0) {
    std::vector<Vec2> points(input.ConsumeIntegralInRange(0, 24));
    for (Vec2& point : points) {
      point = Vec2{fuzz::coordinate(input) * (flag(8) ? 4 : 1), fuzz::coordinate(input)} * degrees;
      doubles.push_back(flags >> 9 ? fuzz::coordinate(input) : 0);
      floats.push_back(float(doubles.back()));
    }
    lines.add(points, points.size() % 2 == 1);
  }
  map::Features features = lines.features();
  if (flag(9)) features.offsets = floats;
  if (flag(10)) features.heights = floats;
  if (flag(11)) features.widths = floats;
  if (flag(12)) features.times = doubles;
  if (flag(13)) features.values = doubles;

  Result<map::Packer> packer = map::Packer::create(features, options);
  fuzz::require(packer.ok(), "valid input is packed");
  checkLevel(packer->pack(error).value(), spread);
  for (const double coarser : packer->worthwhileErrors()) checkLevel(packer->pack(coarser).value(), spread);
  if (lines.coords.empty()) return 0;

  const Vec2 last = test::worldOf({lines.coords[lines.coords.size() - 2], lines.coords.back()});
  const map::Query query{.pointer = last,
                         .least = last - Vec2{unit, unit},
                         .most = last + Vec2{unit, unit},
                         .repeats = true,
                         .scale = 1,
                         .width = unit / 10 + 1e-11,
                         .spread = {spread, 0},
                         .error = error};
  const Array<map::Hit> hits = map::Picker::create(features, options).value().pick(query).value();
  const bool isOffset = flag(6) || flag(7) || flag(9);
  fuzz::require(isOffset || !hits.empty(), "a line is picked at its own point");
  for (const map::Hit& hit : hits) fuzz::require(hit.distance >= 0, "a hit has a distance");
  return 0;
}
