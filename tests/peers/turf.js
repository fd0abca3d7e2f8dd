export { buffer as turfBuffer } from '@turf/buffer';
export { difference as turfDifference } from '@turf/difference';
export { intersect as turfIntersect } from '@turf/intersect';
export { union as turfUnion } from '@turf/union';
