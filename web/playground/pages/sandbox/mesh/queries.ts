// The mesh figure's calls, in the file's own units.

import { vec3 } from 'gl-matrix';
import type { MeshHit, Shape, SweepHit } from 'raystroke';
import { js, plural, raw } from '../../../kit.js';
import { along, lengthOf, minus } from '../../../lessons/vectors.js';
import { duration } from '../../../shell/timing.js';
import { type Control, timedCall } from '../runner.js';
import type { Model } from './model.js';

export interface Question {
  query: 'raycast' | 'raycastAll' | 'closestPoint' | 'contains' | 'sweep' | 'slide';
  from: number[];
  to: number[];
  side: 'both' | 'front' | 'back';
  shape: 'sphere' | 'box';
  size: number;
}

export interface Hit {
  point: number[];
  normal: number[];
  triangle: number;
  remark: string;
}

interface Told {
  words: string;
  hits?: Hit[];
  /** The points to mark, where they are not the hits' own. */
  marks?: number[][];
  /** Where a moving shape ends up. */
  end?: number[];
}

export type MeshAnswer = Told & { question: Question; check(): string };

export async function answer(model: Model, question: Question, control: Control): Promise<MeshAnswer> {
  const built = await model.mesh.ready(control);
  const mesh = built.value;
  const { query, side, shape } = question;
  const [from, to] = [model.toFile(question.from), model.toFile(question.to)];
  const step = minus(to, from);
  const ray = { origin: from, direction: step, far: 1 };
  const size = Number((question.size * model.half).toPrecision(14));
  const body: Shape =
    shape === 'sphere' ? { center: from, radius: size } : { center: from, halfExtents: [size, size, size] };
  const { positions, indices } = model.surface;

  async function report<Given extends unknown[], Value>(
    call: (...given: [...Given, Control]) => Promise<Value>,
    parameters: [...Given],
    tell: (value: Value) => Told,
  ): Promise<MeshAnswer> {
    const asked = await timedCall(() => call(...parameters, control));
    const told = tell(asked.value);
    const extent = model.size.map((each) => Number(each.toPrecision(4))).join(' × ');
    return {
      ...told,
      question,
      words: `${told.words}, in ${duration(asked)}. The mesh measures ${extent}, and the tree over ${plural(indices.length / 3, 'triangle')} took ${duration(built)} to build.`,
      check: () => js`
        const mesh = new Mesh(${positions}, ${indices});
        assert.deepEqual(mesh.${raw(query)}(...${parameters}), ${asked.value});`,
    };
  }
  const rayHits = (all: MeshHit[]): Told => ({
    words: plural(all.length, 'hit'),
    hits: all.map((hit) => ({
      ...hit,
      remark: `${hit.frontFace ? 'front' : 'back'}, ${model.tidy(hit.t * lengthOf(step))} from the start`,
    })),
  });
  const contact = (hit: SweepHit): Hit => ({
    ...hit,
    triangle: hit.index as number,
    remark:
      hit.status === 'overlap'
        ? `${model.tidy(hit.depth)} deep at the start`
        : `at time ${+hit.time.toFixed(6)}`,
  });

  switch (query) {
    case 'raycast':
      return report(mesh.raycast, [ray, { side }], (hit) => rayHits(hit ? [hit] : []));
    case 'raycastAll':
      return report(mesh.raycastAll, [ray, { side }], rayHits);
    case 'closestPoint':
      return report(mesh.closestPoint, [from], (near) => {
        if (!near) return { words: 'No point' };
        const [a, b, c] = model.cornersOf(near.triangle);
        const normal = [...vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], minus(b, a), minus(c, a)))];
        return {
          words: `A distance of ${model.tidy(near.distance)}`,
          hits: [{ ...near, normal, remark: 'the nearest' }],
        };
      });
    case 'contains':
      return report(mesh.contains, [from], (inside) => ({ words: inside ? 'Inside' : 'Outside' }));
    case 'sweep':
      return report(mesh.sweep, [body, step, {}], (hit) => ({
        words: !hit
          ? 'No contact'
          : hit.status === 'hit'
            ? `A hit after ${model.tidy(hit.time * lengthOf(step))}`
            : 'An overlap at the start',
        hits: hit ? [contact(hit)] : [],
        marks: hit?.contacts,
        end: along(from, step, hit?.time),
      }));
    case 'slide':
      return report(mesh.slide, [body, step, {}], ({ hits, displacement }) => ({
        words: plural(hits.length, 'hit'),
        hits: hits.map(contact),
        end: along(from, displacement),
      }));
  }
}
