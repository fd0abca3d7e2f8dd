#pragma once

// Mercator's projection of the unit sphere. Angles are in radians.

namespace raystroke::geo {

/// asinh(tan(latitude)), within 1e-15. It stops just short of the infinity at each pole.
double mercatorNorthing(double latitude);
/// atan(sinh(northing)), for a northing within 8.
double mercatorLatitude(double northing);
/// How much the map magnifies the ground: cosh(northing), which is 1 / cos(latitude).
double mercatorScale(double northing);

}  // namespace raystroke::geo
