// The ground as a map: tinted by height, shaded from the north-west and contoured, from every sample that is in view.

import type { Pixels } from '../../../draw/commands.js';
import { heightRange } from '../../../draw/shapes.js';
import type { Bounds } from '../../../figure/camera.js';
import type { Scene } from '../../../kit.js';
import { roundStep } from '../measures.js';
import type { Land } from './land.js';

const mostPixels = 350_000;

interface Relief {
  pixels: Pixels;
  bounds: Bounds;
  /** Metres between contours. */
  interval: number;
}

function shade(
  land: Land,
  bounds: Bounds,
  pixel: number,
  { lowland, highland, ink }: Scene['palette'],
): Relief {
  const [left, bottom, right, top] = bounds;
  const [width, height] = [right - left, top - bottom].map((side) => Math.max(2, Math.round(side / pixel)));
  const [across, down] = [(right - left) / width, (top - bottom) / height];
  const ground = new Float32Array(width * height);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++)
      ground[at++] = land.heightAt(left + (column + 0.5) * across, top - (row + 0.5) * down);
  }
  const [low, high] = heightRange(ground);
  const interval = roundStep(Math.max(0.1, (high - low) / 8));
  // Slopes are taken over a cell at least, or a close view would show every triangle as a facet.
  const apart = Math.max(1, Math.round((0.6 * land.scene.step[0]) / across));
  const relief = land.highest - land.lowest || 1;
  // Slopes flatten as they are averaged over more ground, and a plain would otherwise be blank.
  const steepness = Math.max(1, (0.06 * (right - left) * land.metres) / (high - low || 1)) / land.metres;
  const data = new Uint8ClampedArray(4 * ground.length);
  for (let row = 0, at = 0; row < height; row++) {
    const north = Math.min(apart, row);
    const south = Math.min(apart, height - 1 - row);
    for (let column = 0; column < width; column++, at++) {
      const here = ground[at];
      if (Number.isNaN(here)) continue;
      const west = Math.min(apart, column);
      const east = Math.min(apart, width - 1 - column);
      const x = (steepness * (ground[at - west] - ground[at + east])) / ((west + east) * across) || 0;
      const y =
        (steepness * (ground[at + south * width] - ground[at - north * width])) / ((north + south) * down) ||
        0;
      const light = 0.56 + 0.5 * Math.max(0, (0.75 - 0.47 * x + 0.47 * y) / Math.sqrt(x * x + y * y + 1));
      const level = Math.floor(here / interval);
      const crosses =
        Math.abs(Math.floor(ground[at + Math.min(1, east)] / interval) - level) === 1 ||
        Math.abs(Math.floor(ground[at + Math.min(1, south) * width] / interval) - level) === 1;
      const share = (here - land.lowest) / relief;
      const inked = crosses ? 0.16 : 0;
      for (let channel = 0; channel < 3; channel++) {
        const tint = lowland[channel] + share * (highland[channel] - lowland[channel]);
        data[4 * at + channel] = 255 * (tint * light * (1 - inked) + ink[channel] * inked);
      }
      data[4 * at + 3] = 255;
    }
  }
  return { pixels: { width, height, data }, bounds, interval };
}

/** Shades the ground again only when the view or the theme has changed. */
export class ReliefMap {
  private kept?: { key: string; relief: Relief };

  constructor(private readonly land: Land) {}

  /** Returns the contour interval, unless no ground is in view. */
  draw(scene: Scene): number | undefined {
    const [left, bottom, right, top] = scene.bounds;
    const [x, y] = this.land.reach;
    const bounds = [Math.max(left, -x), Math.max(bottom, -y), Math.min(right, x), Math.min(top, y)] as const;
    const area = Math.max(0, bounds[2] - bounds[0]) * Math.max(0, bounds[3] - bounds[1]);
    if (area === 0) return undefined;
    const pixel = Math.max(scene.pixel / devicePixelRatio, Math.sqrt(area / mostPixels));
    const key = String([bounds, pixel, scene.palette.lowland]);
    if (this.kept?.key !== key) this.kept = { key, relief: shade(this.land, bounds, pixel, scene.palette) };
    scene.image(this.kept.relief.pixels, bounds);
    return this.kept.relief.interval;
  }
}
