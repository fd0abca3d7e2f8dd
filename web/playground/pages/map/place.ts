// The figures' handles and camera work in metres east and north of a place, on the Web Mercator plane.

import type { Vec2 } from 'raystroke';
import { earthRadius, fromIsometric, toIsometric } from '../../../../wasm/src/geo/mercator.js';
import type { Palette } from '../../draw/palette.js';
import type { Lens } from '../../figure/camera.js';
import type { Color } from '../../kit.js';
import { between } from '../../lessons/vectors.js';

const radians = Math.PI / 180;

export interface MapView {
  center: Vec2;
  zoom: number;
}

export class Place {
  /** Metres for each radian of longitude. */
  private readonly scale: number;

  constructor(private readonly center: Vec2) {
    this.scale = earthRadius * Math.cos(center[1] * radians);
  }

  lngLat([east, north]: readonly number[]): Vec2 {
    const y = toIsometric(this.center[1]) + north / this.scale;
    return [this.center[0] + east / this.scale / radians, fromIsometric(y)];
  }

  /** The centre and zoom at which a map with tiles of `tileSize` pixels shows what the lens does. */
  viewOf(lens: Lens, tileSize: number): MapView {
    const zoom = Math.log2((2 * Math.PI * this.scale) / (tileSize * lens.pixel));
    const [longitude, latitude] = this.lngLat(lens.center);
    return {
      center: [longitude % 360, Math.max(-85, Math.min(85, latitude))],
      zoom: Math.max(0, Math.min(22, zoom)),
    };
  }

  metresPerPixel({ zoom }: MapView, tileSize: number): number {
    return (2 * Math.PI * this.scale) / (tileSize * 2 ** zoom);
  }

  feature(line: Vec2[], name: string) {
    const geometry = { type: 'LineString' as const, coordinates: line.map((point) => this.lngLat(point)) };
    return { type: 'Feature' as const, properties: { name }, geometry };
  }
}

/** The CSS colour that lies `share` of the way between two of the theme's. */
export const blend = (palette: Palette, from: Color, to: Color, share: number) =>
  `rgb(${between(palette[from], palette[to], share)
    .map((value) => Math.round(255 * value))
    .join(', ')})`;

export const css = (palette: Palette, color: Color) => blend(palette, color, color, 0);

/** Calls `work` only when its argument differs from the last one. */
export function whenChanged<Value>(work: (value: Value) => void): (value: Value) => void {
  let last: string | undefined;
  return (value) => {
    const key = JSON.stringify(value);
    if (key !== last) work(value);
    last = key;
  };
}
