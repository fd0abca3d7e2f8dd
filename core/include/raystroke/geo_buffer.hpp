#pragma once

#include "raystroke/geo.hpp"
#include "raystroke/polygons.hpp"

namespace raystroke::geo {

/// Feature i becomes polygons ranges[i] up to ranges[i + 1], wound and cut as RFC 7946 asks.
/// `radius` and `options.outline.tolerance` are in metres; without a tolerance, a quarter circle has `steps`
/// segments. `options.dissolve` is not read: to dissolve, pass all the paths as one feature.
Result<Polygons> buffer(const Features& features, double radius, const BufferOptions& options,
                        double steps = 8, const EarthOptions& earth = {});

}  // namespace raystroke::geo
