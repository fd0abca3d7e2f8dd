// What the figures on the volcano share: the view, handles that stand on the ground, and profiles.

import { Terrain, type Vec2, type Vec3 } from 'raystroke';
import type { HandleOptions } from '../../figure/inputs.js';
import { format, js, raw, type Scene } from '../../kit.js';
import type { Heights } from '../../samples/catalog.js';

/** The distance along a line, then the height of the ground there. */
export type Profile = Vec2[];

export const orbit = {
  target: [430, 280, 92] as Vec3,
  radius: 560,
  tallness: 0.52,
  yaw: -16,
  pitch: 31,
  exaggeration: 1.5,
};

export class Volcano {
  readonly terrain: Terrain;
  /** Keeps a handle over the grid. */
  readonly limits: { min: Vec2; max: Vec2; snap: number };

  constructor(readonly grid: Heights) {
    this.terrain = new Terrain(grid);
    this.limits = {
      min: [0, 0],
      max: [(grid.columns - 1) * grid.spacing, (grid.rows - 1) * grid.spacing],
      snap: 1,
    };
  }

  /** The point `lift` metres above the ground. */
  above([x, y]: readonly number[], lift = 0): Vec3 {
    return [x, y, (this.terrain.heightAt(x, y) ?? Number.NaN) + lift];
  }

  /** For a handle that slides over the ground. */
  get onGround(): Omit<HandleOptions<Vec2>, 'label'> {
    return {
      ...this.limits,
      place: (value) => this.above(value),
      pick: (ray) => (this.terrain.raycast(ray)?.point.slice(0, 2) as Vec2) ?? null,
    };
  }

  /** A line laid on the ground. */
  drape(line: readonly (readonly number[])[]): Vec3[] {
    const { coords } = this.terrain.drape(line.map(([x, y]) => [x, y]));
    return Array.from({ length: coords.length / 3 }, (_, at) => [
      coords[3 * at],
      coords[3 * at + 1],
      coords[3 * at + 2],
    ]);
  }

  /** The corners of one of the terrain's triangles. */
  triangle(index: number): Vec3[] {
    const { columns, spacing } = this.grid;
    const cell = index >> 1;
    const [column, row] = [cell % (columns - 1), Math.floor(cell / (columns - 1))];
    const corners = [[0, 0], index % 2 ? [0, 1] : [1, 0], [1, 1]];
    return corners.map(([right, up]) => this.above([(column + right) * spacing, (row + up) * spacing]));
  }

  /** The first line of a Node test. */
  get source() {
    return raw(js`const terrain = new Terrain(${this.grid});`);
  }

  dispose(): void {
    this.terrain.dispose();
  }
}

export const apart = (a: readonly number[], b: readonly number[]) => Math.hypot(b[0] - a[0], b[1] - a[1]);

export function profileOf(points: Vec3[]): Profile {
  let distance = 0;
  return points.map((point, at) => {
    distance += apart(points[at - 1] ?? point, point);
    return [distance, point[2]];
  });
}

export const lengthOf = (profile: Profile) => profile.at(-1)?.[0] ?? 0;

export const ascentOf = (profile: Profile) =>
  profile.reduce((sum, [, height], at) => sum + Math.max(0, height - (profile[at - 1]?.[1] ?? height)), 0);

/** The bounds of a chart of `profile`, with room at the right for the scale. */
export function profileBounds(profile: Profile, top = 215) {
  const length = Math.max(lengthOf(profile), 1);
  return [-0.03 * length, 80, 1.09 * length, top] as const;
}

export function drawProfile(scene: Scene, profile: Profile): void {
  const [left, bottom, right] = scene.bounds;
  for (const [at, to] of profile.entries()) {
    const from = profile[at - 1] ?? to;
    scene.polygon([[from[0], bottom], from, to, [to[0], bottom]], { color: 'lowland', fill: 0.55, width: 0 });
  }
  for (const height of [100, 150, 200]) {
    scene.line(
      [
        [left, height],
        [right, height],
      ],
      { color: 'faint', width: 1, opacity: 0.35 },
    );
    scene.label([right, height], `${format(height)} m`, { color: 'muted', small: true, offset: [-2, 0] });
  }
  scene.line(profile, { color: 'muted', width: 1.5 });
}
