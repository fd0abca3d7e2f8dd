export { buffer as turfBuffer } from '@turf/buffer';
