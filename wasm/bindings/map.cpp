#include "raystroke/map.hpp"

#include "boundary.hpp"

namespace raystroke::bindings {

namespace {

using map::Level;

struct HitRecord {
  double feature, outside, off, distance, towardX, towardY, depth;
};

template <Array<map::Texel> Level::* Member>
View<std::int32_t> texelsOf(const Level& level) {
  const Array<map::Texel>& texels = level.*Member;
  return viewOf<std::int32_t>({reinterpret_cast<const std::int32_t*>(texels.data()), 4 * texels.size()});
}

Result<Level> packLevel(map::Packer& packer, double error) { return packer.pack(error); }
Result<Array<double>> worthwhileErrors(map::Packer& packer) { return packer.worthwhileErrors(); }

Result<Array<double>> pick(map::Picker& picker, const map::Query& query) {
  return recordsOf(picker.pick(query), [](const map::Hit& hit) {
    return HitRecord{double(hit.feature), hit.outside,  hit.off,  hit.distance,
                     hit.toward.x,        hit.toward.y, hit.depth};
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(map) {
  using namespace emscripten;
  using map::Camera, map::Features, map::Format, map::Options, map::Query;

  bindSpan<const float>("Float32Input");
  value_object<Features>("MapFeatures")
      .field("lines", &Features::lines)
      .field("firstLine", &Features::firstLine)
      .field("rings", &Features::rings)
      .field("skipped", &Features::skipped)
      .field("widths", &Features::widths)
      .field("offsets", &Features::offsets)
      .field("heights", &Features::heights)
      .field("colors", &Features::colors)
      .field("values", &Features::values)
      .field("times", &Features::times);
  value_object<Options>("MapOptions")
      .field("closed", &Options::closed)
      .field("meters", &Options::meters)
      .field("dashed", &Options::dashed)
      .field("arrows", &Options::arrows)
      .field("curved", &Options::curved)
      .field("geodesic", &Options::geodesic)
      .field("right", &Options::right)
      .field("left", &Options::left)
      .field("join", &Options::join)
      .field("miterLimit", &Options::miterLimit);

  value_object<Format>("MapFormat")
      .field("stepsPerWorld", &Format::stepsPerWorld)
      .field("rowLength", &Format::rowLength)
      .field("chunkSize", &Format::chunkSize)
      .field("featureNumbers", &Format::featureNumbers)
      .field("segment", &Format::segment)
      .field("opens", &Format::opens)
      .field("joins", &Format::joins)
      .field("pause", &Format::pause)
      .field("distanceShift", &Format::distanceShift);
  constant("mapFormat", map::format);
  class_<Level>("MapLevel")
      .property("places", texelsOf<&Level::places>)
      .property("looks", texelsOf<&Level::looks>)
      .property("extras", texelsOf<&Level::extras>)
      .property("joints", texelsOf<&Level::joints>)
      .property("legs", texelsOf<&Level::legs>)
      .property("firstLeaf", &Level::firstLeaf)
      .property("starts", arrayProperty<&Level::starts>)
      .property("boxes", arrayProperty<&Level::boxes>)
      .property("valueOrigin", &Level::valueOrigin)
      .property("timeOrigin", &Level::timeOrigin);
  class_<map::Packer>("MapPacker")
      .class_function("create", guarded<map::Packer::create>)
      .function("pack", guarded<packLevel>)
      .function("worthwhileErrors", guarded<worthwhileErrors>);

  value_object<Camera>("MapCamera")
      .field("flat", &Camera::flat)
      .field("globe", &Camera::globe)
      .field("roundness", &Camera::roundness)
      .field("middle", &Camera::middle)
      .field("meter", &Camera::meter)
      .field("halfViewport", &Camera::halfViewport)
      .field("focalLength", &Camera::focalLength)
      .field("groundDepth", &Camera::groundDepth);
  value_object<Query>("MapQuery")
      .field("pointer", &Query::pointer)
      .field("camera", &Query::camera)
      .field("least", &Query::least)
      .field("most", &Query::most)
      .field("repeats", &Query::repeats)
      .field("scale", &Query::scale)
      .field("unit", &Query::unit)
      .field("width", &Query::width)
      .field("casing", &Query::casing)
      .field("minWidth", &Query::minWidth)
      .field("arrowSize", &Query::arrowSize)
      .field("slack", &Query::slack)
      .field("buttCaps", &Query::buttCaps)
      .field("spread", &Query::spread)
      .field("offset", &Query::offset)
      .field("farthestOffset", &Query::farthestOffset)
      .field("left", &Query::left)
      .field("error", &Query::error)
      .field("from", &Query::from)
      .field("to", &Query::to);
  bindLayout("mapHitLayout", Field{"feature", &HitRecord::feature}, Field{"outside", &HitRecord::outside},
             Field{"off", &HitRecord::off}, Field{"distance", &HitRecord::distance},
             Field{"towardX", &HitRecord::towardX}, Field{"towardY", &HitRecord::towardY},
             Field{"depth", &HitRecord::depth});
  class_<map::Picker>("MapPicker")
      .class_function("create", guarded<map::Picker::create>)
      .function("pick", guarded<pick>);
}

}  // namespace raystroke::bindings
