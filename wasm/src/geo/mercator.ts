// Web Mercator with the world from 0 to 1, and y growing southward.

/** Of the sphere that MapLibre and raystroke/geo use, in metres. */
export const earthRadius = 6_371_008.8;
export const circumference = 2 * Math.PI * earthRadius;
const radians = Math.PI / 180;
/** Far enough past the map's edge that a line there is out of sight, and short of the infinity at the pole. */
const lastLatitude = 89.9;

/** Mercator's northing on the unit sphere, from degrees; and back. */
export const toIsometric = (latitude: number) => Math.asinh(Math.tan(latitude * radians));
export const fromIsometric = (isometric: number) => Math.atan(Math.sinh(isometric)) / radians;

export const mercatorX = (longitude: number) => longitude / 360 + 0.5;

export const mercatorY = (latitude: number) =>
  0.5 - toIsometric(Math.max(-lastLatitude, Math.min(lastLatitude, latitude))) / (2 * Math.PI);
export const isometricAt = (y: number) => 2 * Math.PI * (0.5 - y);
export const latitudeAt = (y: number) => fromIsometric(isometricAt(y));

/** How much the map magnifies the ground at this y: 1 / cos(latitude). */
export const scaleFactorAt = (y: number) => Math.cosh(isometricAt(y));
