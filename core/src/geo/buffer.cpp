#include "geo/widener.hpp"
#include "raystroke/geo_buffer.hpp"

namespace raystroke::geo {

Result<Polygons> buffer(const Features& features, double radius, const BufferOptions& options, double steps,
                        const EarthOptions& earth) {
  const Result<Width> width = widthFor(radius, "radius", options, steps, earth.earth);
  if (!width) return width.error();
  if (const Failure failure = validate(features)) return *failure;

  Polygons all;
  all.ranges.push_back(0);
  Widener widener(earth, *width, radius < 0, options.side);
  for (std::size_t index = 0; index < featureCount(features); ++index) {
    const Feature feature = featureOf(features, index);
    if (const Failure failure = feature.kinds.empty() ? std::nullopt : widener.addBuffer(feature, all))
      return *failure;
    if (all.ringOffsets.back() > limits::outputVertices) return tooFine;
    all.ranges.push_back(all.polygonOffsets.size() - 1);
  }
  return all;
}

}  // namespace raystroke::geo
