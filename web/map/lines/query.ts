// Puts a pointer and a look into the kernel's terms. The search itself is in core/src/map/pick.cpp.

import { scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import type { Query } from '../../../wasm/src/map/picker.js';
import { type Box, Camera, type View } from '../paint/camera.js';
import { reachOnGround, spreadOf, unitOnGround } from '../paint/units.js';
import type { Look } from './look.js';

/** Where the pointer is: in CSS pixels, and on the map where there is ground under it. */
export interface Pointer {
  point: { x: number; y: number };
  ground?: { x: number; y: number; height: number };
}

/** The level of detail is each batch's own. */
export type Search = Omit<Query, 'error'>;

/** How far beside a line the pointer may be, in CSS pixels. */
const slack = 2;

function search(look: Look, view: View, [left, top, right, bottom]: Box, margin: number) {
  return {
    least: [left - margin, top - margin],
    most: [right + margin, bottom + margin],
    repeats: view.repeats || Boolean(view.globe),
    scale: view.scale,
    width: look.width,
    casing: look.casing?.width ?? 0,
    slack,
    buttCaps: look.cap === 'butt',
    spread: spreadOf(look, view),
    left: (look.offset ?? 0) < 0,
    from: look.window?.[0] ?? -Infinity,
    to: look.window?.[1] ?? Infinity,
  } satisfies Partial<Search>;
}

function onGround(look: Look, view: View, x: number, y: number): Search {
  const stretch = scaleFactorAt(y);
  const pixelsTo = (units: Look['widthUnits']) => {
    const [plain, stretched] = unitOnGround(units, view);
    return plain + stretched * stretch;
  };
  const margin = (reachOnGround(look, view, stretch) + slack) / view.scale;
  return {
    ...search(look, view, [x, y, x, y], margin),
    pointer: [x, y],
    unit: pixelsTo(look.widthUnits),
    minWidth: look.minWidth * pixelsTo('pixels'),
  };
}

function inAir(look: Look, view: View, [lowest, highest]: number[], { point, ground }: Pointer): Search {
  const camera = new Camera(view);
  const meters = look.widthUnits === 'meters';
  const [halfX, halfY] = [view.width, view.height].map((size) => size / view.pixelRatio / 2);
  const [x, y] = [point.x / halfX - 1, 1 - point.y / halfY];
  const width = look.widest + 2 * (look.casing?.width ?? 0);
  const pixels = slack + Math.max(look.minWidth, meters ? 0 : width);
  const [dx, dy] = [pixels / halfX, pixels / halfY];
  // The shader draws a line nearer by its own thickness. One that lies on the ground is behind the ground beside it.
  const leeway = look.altitude === 'ground' || meters ? 0.05 : Math.min(0.05, (pixels + slack) / 2 / halfY);
  const padding = meters ? width : 0;
  const box = camera.footprint(lowest - padding, highest + padding, [
    [x - dx, y - dy],
    [x + dx, y - dy],
    [x + dx, y + dy],
    [x - dx, y + dy],
  ]);
  return {
    ...search(look, view, box, reachOnGround(look, view, scaleFactorAt(view.y)) / view.scale),
    pointer: [x, y],
    unit: meters ? (camera.meter * camera.focalLength) / view.pixelRatio : 1,
    minWidth: look.minWidth,
    camera: {
      flat: camera.flat,
      globe: view.globe?.matrix,
      roundness: view.globe?.amount ?? 0,
      middle: [view.x, view.y],
      meter: camera.meter,
      halfViewport: [halfX, halfY],
      farthest: ground ? (1 + leeway) * camera.project(ground.x, ground.y, ground.height)[3] : Infinity,
    },
  };
}

/** Nothing where the lines are on the ground, and the pointer is not. */
export function searchFor(look: Look, view: View, pointer: Pointer): Search | undefined {
  if (look.heightRange) return inAir(look, view, look.heightRange, pointer);
  return pointer.ground && onGround(look, view, pointer.ground.x, pointer.ground.y);
}
