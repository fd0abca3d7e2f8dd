import { BoxSet, RaystrokeError } from 'raystroke';
import {
  circumference,
  groundLength,
  latitudeAt,
  longitudeAt,
  mercatorX,
  mercatorY,
  scaleFactorAt,
} from '../../../wasm/src/geo/mercator.js';
import type { Box, Camera, View } from '../paint/camera.js';
import { halfWidthOnGround, type Look, widestOf } from '../paint/uniforms.js';
import type { Source } from './source.js';
import type { AnyFeature } from './style.js';

export interface StrokeHit {
  /** The object that was passed in. A bare geometry comes back wrapped in a feature. */
  feature: AnyFeature;
  featureIndex: number;
  /** Metres on the ground from the feature's first vertex, through its parts in order. */
  distance: number;
}

/** A point as the pointer sees it: x and y from the pointer, the half width there, and w where it has depth. */
type Seen = [x: number, y: number, radius: number, w: number];

/** Segments to a box of the index. */
const runLength = 32;
/** In degrees. A box with no area overlaps nothing, and a meridian would have one. */
const swell = 1e-6;
/** How far beside a line the pointer may be, in CSS pixels. */
const slack = 2;

export function checkPoint(point: { x: number; y: number }): void {
  if (Number.isFinite(point?.x) && Number.isFinite(point.y)) return;
  throw new RaystrokeError('invalid-input', 'pick: expected a point with finite x and y');
}

/** Finds the line under the pointer, through the kernel's tree over runs of segments. */
export class Picker {
  private readonly index: BoxSet;
  /** The feature, the line and the first point of each run. */
  private readonly runs: number[] = [];
  /** Metres along its feature at each point, filled in for a feature when it is first hit. */
  private distances?: Float64Array;
  private readonly measured = new Set<number>();
  private west = Infinity;
  private east = -Infinity;

  constructor(
    private readonly source: Source,
    private readonly closed: boolean | undefined,
  ) {
    const { features, firstLine, offsets, coords } = source;
    const boxes: number[] = [];
    for (let feature = 0; feature < features.length; feature++) {
      for (let line = firstLine[feature]; line < firstLine[feature + 1]; line++) {
        for (let first = offsets[line]; first < offsets[line + 1]; first += runLength) {
          let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
          const last = Math.min(first + runLength, offsets[line + 1]);
          for (let step = first; step <= last; step++) {
            const point = step < last ? step : this.after(line, step - 1);
            west = Math.min(west, coords[2 * point]);
            east = Math.max(east, coords[2 * point]);
            south = Math.min(south, coords[2 * point + 1]);
            north = Math.max(north, coords[2 * point + 1]);
          }
          boxes.push(west - swell, south - swell, east + swell, north + swell);
          this.runs.push(feature, line, first);
          this.west = Math.min(this.west, west);
          this.east = Math.max(this.east, east);
        }
      }
    }
    this.index = new BoxSet(boxes, { dimensions: 2 });
  }

  dispose(): void {
    this.index.dispose();
  }

  /** For lines on the ground, given the place on the map that is under the pointer. */
  onGround(look: Look, view: View, x: number, y: number): StrokeHit | null {
    const { coords } = this.source;
    const [plain, stretched] = halfWidthOnGround(look.style, view);
    const unit = plain + stretched * scaleFactorAt(y);
    const reach = (1.5 * unit * widestOf(look) + slack) / view.scale;
    return this.search(look, view, [x - reach, y - reach, x + reach, y + reach], Infinity, (point, copy) => [
      (mercatorX(coords[2 * point]) + copy - x) * view.scale,
      (mercatorY(coords[2 * point + 1]) - y) * view.scale,
      unit * (look.values.widths?.[point] ?? widestOf(look)),
      1,
    ]);
  }

  /** For lines at their own heights, given the pointer in clip space, and w at the ground that hides them. */
  inAir(look: Look, camera: Camera, x: number, y: number, groundW: number): StrokeHit | null {
    const { coords } = this.source;
    const { view } = camera;
    const { values, style } = look;
    const meters = style.widthUnits === 'meters';
    const [halfX, halfY] = [view.width, view.height].map((size) => size / view.pixelRatio / 2);
    const pixels = slack + (meters ? 0 : widestOf(look));
    const [dx, dy] = [pixels / halfX, pixels / halfY];
    const padding = meters ? widestOf(look) : 0;
    const [left, top, right, bottom] = camera.footprint(
      values.heightRange[0] - padding,
      values.heightRange[1] + padding,
      [
        [x - dx, y - dy],
        [x + dx, y - dy],
        [x + dx, y + dy],
        [x - dx, y + dy],
      ],
    );
    const margin = (padding * camera.meter) / view.scale;
    const box: Box = [left - margin, top - margin, right + margin, bottom + margin];
    const meterAtUnitW = (camera.meter * camera.focalLength) / view.pixelRatio;
    return this.search(look, view, box, groundW, (point, copy) => {
      const place = [mercatorX(coords[2 * point]) + copy, mercatorY(coords[2 * point + 1])];
      const [clipX, clipY, , w] = camera.project(place[0], place[1], values.heights?.[point] ?? 0);
      const radius = ((values.widths?.[point] ?? widestOf(look)) / 2) * (meters ? meterAtUnitW / w : 1);
      return [(clipX / w - x) * halfX, (clipY / w - y) * halfY, radius, w];
    });
  }

  /** The point that a segment runs to; the same point at the end of an open line. */
  private after(line: number, point: number): number {
    const { offsets, rings, coords } = this.source;
    if (point + 1 < offsets[line + 1]) return point + 1;
    const closes = this.closed ?? rings[line] === 1;
    return closes && Math.abs(coords[2 * point] - coords[2 * offsets[line]]) <= 180 ? offsets[line] : point;
  }

  /** The topmost feature that holds the pointer; failing that, the nearest within the slack. */
  private search(
    look: Look,
    view: View,
    box: Box,
    groundW: number,
    see: (point: number, copy: number) => Seen,
  ) {
    const { offsets, features } = this.source;
    let best:
      | { feature: number; from: number; to: number; t: number; outside: number; off: number }
      | undefined;
    for (const [run, copy] of this.runsIn(box, view.repeats || Boolean(view.globe))) {
      const [feature, line, first] = this.runs.slice(3 * run, 3 * run + 3);
      if (look.values.skipped[feature]) continue;
      let b = see(first, copy);
      for (let from = first; from < Math.min(first + runLength, offsets[line + 1]); from++) {
        const to = this.after(line, from);
        const a = b;
        b = see(to, copy);
        if ((to === from && from > offsets[line]) || Math.max(a[3], b[3]) <= 0) continue;
        const [start, end] = [inFront(a, b), inFront(b, a)];
        const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
        const length = Math.hypot(dx, dy);
        const along = length && -(start[0] * dx + start[1] * dy) / length;
        const share = length && Math.min(1, Math.max(0, along / length));
        const off = Math.hypot(start[0] + share * dx, start[1] + share * dy);
        const radius = start[2] + share * (end[2] - start[2]);
        const w = 1 / ((1 - share) / start[3] + share / end[3]);
        let outside = Math.max(0, off - radius);
        if (look.style.cap === 'butt' && this.after(line, offsets[line + 1] - 1) !== offsets[line]) {
          if (from === offsets[line]) outside = Math.max(outside, -along);
          if (to === offsets[line + 1] - 1) outside = Math.max(outside, along - length);
        }
        if (radius === 0 || outside > slack || w > groundW) continue;
        if (best && (outside - best.outside || best.feature - feature || off - best.off) >= 0) continue;
        const [t0, t1] = [start, end].map((seen, side) =>
          a[3] === b[3] ? side : (seen[3] - a[3]) / (b[3] - a[3]),
        );
        best = { feature, from, to, t: t0 + ((t1 - t0) * share * w) / end[3], outside, off };
      }
    }
    if (!best) return null;
    const distance = this.distanceAt(best.feature, best.from) + this.length(best.from, best.to, best.t);
    return { feature: features[best.feature], featureIndex: best.feature, distance };
  }

  private *runsIn([left, top, right, bottom]: Box, repeats: boolean): Generator<[run: number, copy: number]> {
    if (!(left <= right)) return;
    const first = repeats ? Math.ceil(left - mercatorX(this.east)) : 0;
    const last = repeats ? Math.min(Math.floor(right - mercatorX(this.west)), first + 256) : 0;
    for (let copy = first; copy <= last; copy++) {
      const min = [longitudeAt(left - copy), latitudeAt(bottom)];
      const max = [longitudeAt(right - copy), latitudeAt(top)];
      for (const run of this.index.overlapping({ min, max })) yield [run, copy];
    }
  }

  /** Metres along a segment, up to a share of its length on the map. */
  private length(from: number, to: number, t: number): number {
    const { coords } = this.source;
    const [fromY, toY] = [mercatorY(coords[2 * from + 1]), mercatorY(coords[2 * to + 1])];
    const dx = (coords[2 * to] - coords[2 * from]) / 360;
    return circumference * groundLength(t * dx, fromY, fromY + t * (toY - fromY));
  }

  private distanceAt(feature: number, point: number): number {
    const { firstLine, offsets, coords } = this.source;
    this.distances ??= new Float64Array(coords.length / 2);
    if (!this.measured.has(feature)) {
      let sum = 0;
      for (let line = firstLine[feature]; line < firstLine[feature + 1]; line++) {
        for (let from = offsets[line]; from < offsets[line + 1]; from++) {
          this.distances[from] = sum;
          sum += this.length(from, this.after(line, from), 1);
        }
      }
      this.measured.add(feature);
    }
    return this.distances[point];
  }
}

/** An end that lies behind the eye is moved along its segment until it is just in front. */
function inFront(end: Seen, other: Seen): Seen {
  if (end[3] > 0) return end;
  const w = other[3] / 1000;
  const t = (w - end[3]) / (other[3] - end[3]);
  const [x, y] = [0, 1].map((axis) => ((1 - t) * end[axis] * end[3] + t * other[axis] * other[3]) / w);
  return [x, y, other[2], w];
}
