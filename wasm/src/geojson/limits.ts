/** What every reader of GeoJSON accepts. */
export const geojsonLimits = {
  /** Of collections within collections. It also stops a collection that holds itself. */
  depth: 64,
  /** A hundred turns, for tracks whose longitudes run on past 180. */
  longitude: 36_000,
  /** Quantized data overshoots the pole by a rounding error. */
  latitude: 90.001,
} as const;

/** False for NaN too. */
export function isOnGlobe(longitude: number, latitude: number): boolean {
  return Math.abs(longitude) <= geojsonLimits.longitude && Math.abs(latitude) <= geojsonLimits.latitude;
}
