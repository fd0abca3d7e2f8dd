// The ground along a path, and the chart of it.

import type { Vec2 } from 'raystroke';
import type { Profile } from 'raystroke/geo';
import type { Bounds } from '../../../figure/camera.js';
import { format, type Scene } from '../../../kit.js';
import { heightWords, lengthWords, roundStep } from '../measures.js';
import type { Land } from './land.js';

/** What passes over the ground. Each function takes the metres from the start. */
export interface Passage {
  height(distance: number): number;
  /** How far the curve of the earth lifts the ground toward a straight line. */
  bulge?(distance: number): number;
  /** The radius of the first Fresnel zone. */
  fresnel?(distance: number): number;
  /** Where the clearance is least. */
  worst?: number;
}

/** The value at `at` of a function that is straight between rising `marks`. */
export function interpolate(marks: number[], valueAt: (index: number) => number, at: number): number {
  let [low, high] = [0, marks.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (marks[middle] <= at) low = middle;
    else high = middle;
  }
  const share = Math.max(0, Math.min(1, (at - marks[low]) / (marks[high] - marks[low]) || 0));
  return share === 0
    ? valueAt(low)
    : share === 1
      ? valueAt(high)
      : valueAt(low) + share * (valueAt(high) - valueAt(low));
}

const bins = 400;

export class Section {
  readonly length: number;
  readonly bounds: Bounds;
  /** Distances and heights as charted: the lowest and the highest of each stretch, so that no peak is lost. */
  private readonly skyline: Vec2[] = [];
  private readonly marks: number[];

  constructor(
    private readonly land: Land,
    private readonly profile: Profile,
    private readonly passage?: Passage,
  ) {
    const { points, distances, length } = profile;
    this.length = length;
    const charted = (at: number): Vec2 => [
      distances[at],
      (points[at][2] ?? Number.NaN) + (passage?.bulge?.(distances[at]) ?? 0),
    ];
    for (let first = 0, end = 0; first < points.length; first = end) {
      const isVoid = points[first][2] === null;
      let [low, high] = [charted(first), charted(first)];
      while (
        ++end < points.length &&
        distances[end] - distances[first] < length / bins &&
        (points[end][2] === null) === isVoid
      ) {
        const point = charted(end);
        if (point[1] < low[1]) low = point;
        if (point[1] > high[1]) high = point;
      }
      this.skyline.push(...[low, high].sort((a, b) => a[0] - b[0]));
    }
    this.skyline.push(charted(points.length - 1));
    // Finer toward the ends, where the Fresnel zone turns sharply.
    this.marks = Array.from(
      { length: bins + 1 },
      (_, at) => (length * (1 - Math.cos((Math.PI * at) / bins))) / 2,
    );
    const heights = [...this.skyline, ...this.zoneEdge(1), ...this.zoneEdge(-1)]
      .map(([, height]) => height)
      .filter(Number.isFinite);
    const [low, high] =
      heights.length > 0
        ? [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))]
        : [0, 0];
    const span = Math.max(high - low, 1);
    this.bounds = [-0.1 * length, low - 0.24 * span, 1.015 * (length || 1), low + 1.12 * span];
  }

  /** The place in the scene and the height of the ground, which is NaN over a void. */
  groundAt(distance: number): number[] {
    const { points, distances } = this.profile;
    const along = (part: (index: number) => number) => interpolate(distances, part, distance);
    const place = [0, 1].map((axis) => along((at) => this.land.fromKernel(points[at] as number[])[axis]));
    return [...place, along((at) => points[at][2] ?? Number.NaN)];
  }

  wordsAt(distance: number): string {
    const { passage } = this;
    const ground = this.groundAt(distance)[2];
    if (Number.isNaN(ground)) return `At ${lengthWords(distance)} there is no ground in the data.`;
    const clearance = passage && passage.height(distance) - ground - (passage.bulge?.(distance) ?? 0);
    const parts = [
      `At ${lengthWords(distance)}: ground ${heightWords(ground)}`,
      Number.isFinite(clearance) && `clearance ${heightWords(+(clearance as number).toFixed(2))}`,
      passage?.fresnel && `Fresnel radius ${heightWords(passage.fresnel(distance))}`,
      passage?.bulge && `the earth’s curve adds ${heightWords(+passage.bulge(distance).toFixed(2))}`,
    ];
    return `${parts.filter(Boolean).join(', ')}.`;
  }

  draw(scene: Scene, readAt: number): void {
    const { skyline, passage, length } = this;
    const [left, bottom, right, top] = this.bounds;
    const under = (points: Vec2[], floor: (at: number) => number, style: Parameters<Scene['polygon']>[1]) => {
      for (let at = 1; at < points.length; at++) {
        const [from, to] = [points[at - 1], points[at]];
        if (to[0] > from[0])
          scene.polygon([from, to, [to[0], floor(at)], [from[0], floor(at - 1)]], { ...style, width: 0 });
      }
    };
    const rise = roundStep((top - bottom) / 2.2);
    for (let level = Math.ceil((bottom + 0.2 * (top - bottom)) / rise) * rise; level < top; level += rise) {
      scene.line(
        [
          [left, level],
          [right, level],
        ],
        { color: 'grid', width: 1 },
      );
      scene.label([left, level], `${format(level, 5)} m`, { color: 'muted', offset: [2, 0], small: true });
    }
    under(skyline, () => bottom, { color: 'lowland', fill: 0.75 });
    scene.line(skyline, { color: 'green', width: 1.5 });
    const stride = roundStep((length || 1) / Math.max(1.5, scene.lens.rect.width / 190));
    for (let count = 1; count * stride < 0.96 * length; count++)
      scene.label([count * stride, bottom], lengthWords(count * stride), {
        color: 'muted',
        offset: [0, -1],
        small: true,
      });

    if (passage?.fresnel) {
      const floor = this.zoneEdge(-1);
      under(this.zoneEdge(1), (at) => floor[at][1], { color: 'purple', fill: 0.18 });
      scene.line(this.zoneEdge(-0.6), { color: 'purple', width: 1, dashed: true });
    }
    scene.line(this.zoneEdge(0), { color: 'purple' });
    const charted = (distance: number) => [
      distance,
      this.groundAt(distance)[2] + (passage?.bulge?.(distance) ?? 0),
    ];
    scene.line(
      [
        [readAt, bottom],
        [readAt, top],
      ],
      { color: 'ink', width: 1, opacity: 0.5 },
    );
    scene.dot(charted(readAt), { color: 'ink', radius: 3 });
    if (passage?.worst === undefined) return;
    scene.line([charted(passage.worst), [passage.worst, passage.height(passage.worst)]], { color: 'gold' });
    scene.dot(charted(passage.worst), { color: 'gold', radius: 3.5 });
  }

  /** The line itself at 0, and the top and the bottom of its Fresnel zone at 1 and -1. */
  private zoneEdge(radii: number): Vec2[] {
    const { passage } = this;
    if (!passage) return [];
    return this.marks.map((distance) => [
      distance,
      passage.height(distance) + radii * (passage.fresnel?.(distance) ?? 0),
    ]);
  }
}
