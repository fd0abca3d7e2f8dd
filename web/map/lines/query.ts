// Puts a pointer and a look into the kernel's terms. The search itself is in core/src/map/pick.cpp.

import { scaleFactorAt } from '../../../wasm/src/geo/mercator.js';
import type { Hit, Query } from '../../../wasm/src/map/picker.js';
import { type Box, Camera, type View } from '../paint/camera.js';
import { farthestCorner, reachOnGround, spreadOf, unitOnGround } from '../paint/units.js';
import type { Look } from './look.js';

type Point = { x: number; y: number };

export interface Pointer {
  /** In CSS pixels. */
  point: Point;
  /** The place on the map at a point of the screen, where there is ground. */
  groundAt(point: Point): (Point & { height: number }) | undefined;
  /** Whether the ground hides the lines in the air that lie behind it. */
  isGroundSolid?: boolean;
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
    arrowSize: look.arrows?.size ?? 0,
    slack,
    buttCaps: look.cap === 'butt',
    spread: spreadOf(look, view),
    offset: Math.abs(look.offset ?? 1),
    farthestOffset: look.farthest,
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

function groundDepthAt(view: View, { groundAt, isGroundSolid }: Pointer, point: Point): number {
  const ground = isGroundSolid && groundAt(point);
  if (!ground) return Infinity;
  const [, , z, w] = new Camera(view).project(ground.x, ground.y, ground.height);
  return z / w;
}

/** A line beside the pointer lies over other ground than the pointer does, which the kernel was not told of. */
export function isHidden(
  { outside, off, towardX, towardY, depth }: Hit,
  view: View,
  pointer: Pointer,
): boolean {
  if (outside === 0 || off === 0) return false;
  const { x, y } = pointer.point;
  const share = Math.min(outside + 0.5, off) / off;
  return depth > groundDepthAt(view, pointer, { x: x + share * towardX, y: y - share * towardY });
}

function inAir(look: Look, view: View, [lowest, highest]: number[], pointer: Pointer): Search {
  const { point } = pointer;
  const camera = new Camera(view);
  const meters = look.widthUnits === 'meters';
  const [halfX, halfY] = [view.width, view.height].map((size) => size / view.pixelRatio / 2);
  const [x, y] = [point.x / halfX - 1, 1 - point.y / halfY];
  const width = look.widest + 2 * (look.casing?.width ?? 0) + farthestCorner * look.farthest;
  const pixels = slack + Math.max(look.minWidth, meters ? 0 : width);
  const [dx, dy] = [pixels / halfX, pixels / halfY];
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
      focalLength: camera.focalLength / view.pixelRatio,
      groundDepth: groundDepthAt(view, pointer, point),
    },
  };
}

/** Nothing where the lines are on the ground, and the pointer is not. */
export function searchFor(look: Look, view: View, pointer: Pointer): Search | undefined {
  if (look.heightRange) return inAir(look, view, look.heightRange, pointer);
  const ground = pointer.groundAt(pointer.point);
  return ground && onGround(look, view, ground.x, ground.y);
}
