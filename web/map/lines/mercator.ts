// Web Mercator with the world from 0 to 1, and y growing southward.

/** Of the sphere that MapLibre and raystroke/geo use, in metres. */
export const circumference = 2 * Math.PI * 6371008.8;
const radians = Math.PI / 180;
/** Far enough past the map's edge that a line there is out of sight, and short of the infinity at the pole. */
const lastSine = Math.sin(89.9 * radians);

export const mercatorX = (longitude: number) => longitude / 360 + 0.5;
export const longitudeAt = (x: number) => (x - 0.5) * 360;

export function mercatorY(latitude: number): number {
  const sine = Math.max(-lastSine, Math.min(lastSine, Math.sin(latitude * radians)));
  return 0.5 - Math.log((1 + sine) / (1 - sine)) / (4 * Math.PI);
}

export const latitudeAt = (y: number) => Math.atan(Math.sinh(2 * Math.PI * (0.5 - y))) / radians;

/** How much the map magnifies the ground at this y: 1 / cos(latitude). */
export const stretchAt = (y: number) => Math.cosh(2 * Math.PI * (0.5 - y));

/** The length on the ground, in circumferences, of a segment that is straight on the map. */
export function groundLength(dx: number, fromY: number, toY: number): number {
  const dy = toY - fromY;
  const shrink =
    Math.abs(dy) < 1e-5 ? 1 / stretchAt(fromY + dy / 2) : (latitudeAt(fromY) - latitudeAt(toY)) / 360 / dy;
  return Math.sqrt(dx * dx + dy * dy) * shrink;
}
