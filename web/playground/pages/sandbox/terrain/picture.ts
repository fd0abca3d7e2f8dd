// Draws an answer on the map or on the block, and says what its colours mean.

import type { Camera } from '../../../figure/camera.js';
import type { Scene } from '../../../kit.js';
import type { KeyEntry } from '../bearings.js';
import { flatten } from '../lines/layer.js';
import { heightWords } from '../measures.js';
import { type Paths, trace } from '../tracing.js';
import type { TerrainAnswer } from './answer.js';
import { Block, cutoutFor } from './block.js';
import type { Land } from './land.js';
import { ReliefMap } from './relief.js';

const inSight = [1, 0.62, 0.15] as const;
const mostPointsOnBlock = 5000;

function thinned(lines: number[][][]): number[][][] {
  const stride = Math.ceil(lines.reduce((sum, line) => sum + line.length, 0) / mostPointsOnBlock);
  return lines.map((line) => line.filter((_, at) => at % stride === 0 || at === line.length - 1));
}

export class Picture {
  private block: Block;
  private readonly map: ReliefMap;
  private readonly traced = new WeakMap<TerrainAnswer, Paths>();

  constructor(private readonly land: Land) {
    this.block = new Block(land, cutoutFor(land));
    this.map = new ReliefMap(land);
  }

  /** Without a camera, the whole grid. */
  blockFor(camera?: Camera): Block {
    const cutout = cutoutFor(this.land, camera);
    if (String(cutout) !== String(this.block.cutout)) this.block = new Block(this.land, cutout);
    return this.block;
  }

  /** `reading` is the place that is read off the profile. Returns the key. */
  draw(scene: Scene, block: Block, answer: TerrainAnswer | undefined, reading?: number[]): KeyEntry[] {
    const [lowest, highest] = scene.lens.solid ? block.heightRange : [this.land.lowest, this.land.highest];
    const { query, rim, worst, blockedAt, onGround = [], inAir = [] } = answer ?? {};
    const color = query === 'viewshed' ? inSight : ('blue' as const);
    const triangles = answer?.cover?.indices.length ? answer.cover : undefined;
    let remark: string | false;
    if (scene.lens.solid) {
      scene.terrain(block.drawn, {
        cover: triangles && { triangles, color, opacity: query === 'viewshed' ? 0.72 : 0.42 },
      });
      const draw = (lines: number[][][], style: Parameters<Scene['line']>[1]) => {
        for (const line of thinned(lines))
          scene.line(
            line.map((point) => block.toScene(point)),
            style,
          );
      };
      const onBlock = onGround.map((line) =>
        line.map((point) => (block.contains(point) ? point : [Number.NaN])),
      );
      draw(onBlock, {
        color: query === 'track' ? 'blue' : 'purple',
        width: query === 'track' ? 2 : 3,
        through: 0.5,
      });
      draw(inAir, { color: 'purple', width: query === 'track' ? 1.5 : 3, through: 0.5 });
      remark = block.exaggeration > 1.05 && `heights × ${+block.exaggeration.toPrecision(2)}`;
    } else {
      const interval = this.map.draw(scene);
      if (triangles) scene.triangles(triangles, { color, opacity: query === 'viewshed' ? 0.62 : 0.35 });
      if (rim) scene.line(rim, { color: 'purple', width: 1.5, dashed: true });
      if (answer && query !== 'viewshed')
        trace(scene, this.pathsOf(answer), { color: query === 'track' ? 'blue' : 'purple' });
      remark = interval !== undefined && `contours every ${heightWords(interval)}`;
    }
    if (reading) scene.dot(block.toScene(reading), { color: 'ink', radius: 4, through: 1 });
    if (worst) scene.dot(block.toScene(worst), { color: 'gold', through: 1 });
    if (blockedAt) scene.dot(block.toScene(blockedAt), { color: 'red', through: 1 });

    const zone = 'color-mix(in srgb, var(--purple) 30%, transparent)';
    const entries: (KeyEntry | false | undefined)[] = [
      [
        'linear-gradient(to right, var(--lowland), var(--highland))',
        `${heightWords(lowest)} to ${heightWords(highest)}${remark ? `, ${remark}` : ''}`,
      ],
      triangles &&
        (query === 'viewshed'
          ? [`rgb(${inSight.map((part) => 255 * part)})`, 'in sight']
          : ['var(--blue)', 'corridor']),
      query === 'lineOfSight' && worst && [zone, 'Fresnel zone, dashed at 0.6'],
      query === 'track' && inAir.length > 0 && ['var(--purple)', 'flight'],
      blockedAt && ['var(--red)', 'first blocked'],
      worst && ['var(--gold)', 'least clearance'],
    ];
    return entries.filter((entry): entry is KeyEntry => Boolean(entry));
  }

  private pathsOf(answer: TerrainAnswer): Paths {
    const lines = answer.onGround ?? answer.inAir ?? [];
    const paths =
      this.traced.get(answer) ??
      flatten(lines.filter(({ length }) => length > 1).map((positions) => ({ role: 'line', positions })))
        .lines;
    this.traced.set(answer, paths);
    return paths;
  }
}
