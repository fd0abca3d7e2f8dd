export type { Clearance, ClearanceOptions, LinkOptions } from './clearance.js';
export {
  Elevation,
  type ElevationViewshedOptions,
  type RefractionOption,
  type ViewshedFeature,
} from './elevation.js';
export type { HgtTile } from './hgt.js';
export type { Profile } from './profile.js';
export type { TileOptions } from './tiles.js';
