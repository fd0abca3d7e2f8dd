import type { Vec3 } from 'raystroke';
import { figure, format, js, point, slider, tex } from '../../kit.js';
import { type Captions, soFar, type Told, tell } from '../../lessons/story.js';
import { between } from '../../lessons/vectors.js';
import { apart, drawProfile, profileBounds, profileOf, type Volcano } from './volcano.js';

const captions: Captions = {
  'terrain.clip': () => 'Cut the ray to the box round the whole terrain.',
  'terrain.node': ([, , , cells, met]) =>
    `Test the 16 parts of a {purple|block ${cells} cells wide} against their lowest and highest ground. The ray meets ${met || 'none, so the block is done'}.`,
  'terrain.cell': ([column, row]) => `The ray dips into the height range of {blue|cell ${column}, ${row}}.`,
  'terrain.triangle': ([, , , enter, leave, meets]) =>
    `Over this triangle the gap to the ground goes from ${format(enter)} m to ${format(leave)} m${meets ? ', so it closes here' : ''}.`,
  'terrain.hit': ([, t]) =>
    `{red|A hit} at $t = ${format(t)}$. Shorten the ray: only what lies before this point matters now.`,
  'terrain.nearest': ([triangle, t]) =>
    triangle < 0
      ? 'No cell is left, and the gap never closed: a miss.'
      : `No cell is left that could be nearer, so {red|the hit} at $t = ${format(t)}$ stands. The gap closed over the dark triangle.`,
};

function formulasAt(steps: Told[], step: number): string[] {
  const { name, values } = steps[step];
  const gapsOver = ([, , , enter, leave]: number[]) => [
    tex`g(t) = \orange{z_{\text{ray}}(t)} - z_{\text{ground}}(t)`,
    tex`g(t_{\text{enter}}) = \blue{${enter}}`,
    tex`g(t_{\text{leave}}) = \blue{${leave}}`,
  ];
  if (name === 'terrain.clip') return [tex`t_\text{near} = ${values[0]},\quad t_\text{far} = ${values[1]}`];
  if (name === 'terrain.node') return [tex`\purple{\text{parts met}} = \purple{${values[4]}} \text{ of } 16`];
  if (name === 'terrain.cell') return [tex`\blue{t_\text{cell}} = \blue{${values[2]}}`];
  if (name === 'terrain.triangle') return gapsOver(values);
  const [triangle, t] = values;
  const struck = soFar(steps, step, 'terrain.triangle').findLast(([tested]) => tested === triangle);
  return [...(struck ? gapsOver(struck) : []), tex`\red{t_\text{hit}} = \red{${t}}`];
}

export const walkFigure = (volcano: Volcano) =>
  figure({
    id: 'walk',
    title: 'The walk over cells',
    hint: 'Aim the ray, then press play.',
    view: { bounds: [-20, -20, 880, 620] },
    aspect: 1.9,
    inputs: {
      from: point([820, 90], { label: 'Start', color: 'orange', ...volcano.limits }),
      to: point([60, 400], { label: 'End', color: 'orange', ...volcano.limits }),
      startHeight: slider(150, { label: 'Height at the start', min: 90, max: 210, step: 1, unit: 'm' }),
      endHeight: slider(190, { label: 'Height at the end', min: 90, max: 210, step: 1, unit: 'm' }),
    },
    cases: [
      {
        name: 'High above',
        note: 'The ray clears every block, and no triangle is tested.',
        state: { startHeight: 200, endHeight: 200 },
      },
      {
        name: 'Grazing',
        note: 'The costly case: a ray that skims a slope stays in range of many cells.',
        state: { from: [830, 260], to: [200, 260], startHeight: 101, endHeight: 197 },
      },
      {
        name: 'Along a grid line',
        note: 'The ray runs exactly between two rows of cells, and still hits.',
        state: { from: [860, 300], to: [0, 300], startHeight: 172, endHeight: 172 },
      },
    ],
    compute({ from, to, startHeight, endHeight }) {
      const [start, end]: Vec3[] = [
        [...from, startHeight],
        [...to, endHeight],
      ];
      const direction = end.map((value, axis) => value - start[axis]);
      const ray = { origin: start, direction: direction.some(Boolean) ? direction : [0, 0, -1], far: 1 };
      const { answer: hit, story: steps } = tell(() => volcano.terrain.raycast(ray), captions);
      return {
        start,
        end,
        ray,
        hit,
        steps,
        profile: profileOf(volcano.drape([from, to])),
      };
    },
    steps: ({ steps }) => steps,
    draw(scene, { state: { from, to }, result: { steps, hit }, step }) {
      const { spacing } = volcano.grid;
      const square = (column: number, row: number, cells: number) => ({
        min: [column * spacing, row * spacing],
        max: [column + cells, row + cells].map((value, axis) =>
          Math.min(value * spacing, volcano.limits.max[axis]),
        ),
      });
      scene.terrain(volcano.grid);
      for (const [at, { name, values }] of steps.slice(0, step + 1).entries()) {
        const now = at === step;
        if (name === 'terrain.node')
          scene.box(square(values[1], values[2], values[3]), {
            color: 'purple',
            fill: now ? 0.25 : 0.03,
            width: now ? 3 : 1.2,
          });
        else if (name === 'terrain.cell')
          scene.box(square(values[0], values[1], 1), { color: 'blue', fill: 0.55, width: now ? 3 : 0 });
        else if (now && name !== 'terrain.clip' && values[0] >= 0)
          scene.polygon(volcano.triangle(values[0]), { color: 'ink', fill: 0.8 });
      }
      scene.line([from, to], { color: 'orange', dashed: true, width: 1.5 });
      scene.grip(['from', 'to'], [from, to]);
      scene.arrow(from, hit?.point ?? to, { color: 'orange' });
      if (hit && step === steps.length - 1) scene.dot(hit.point, { color: 'red' });
    },
    chart: {
      height: 120,
      bounds: ({ result }) => profileBounds(result.profile),
      draw(scene, { result: { start, end, hit, profile, steps }, step }) {
        const onRay = (t: number) => between([0, start[2]], [apart(start, end), end[2]], t);
        drawProfile(scene, profile);
        scene.line([onRay(0), onRay(1)], { color: 'orange', dashed: true, width: 1.5 });
        scene.line([onRay(0), onRay(hit?.t ?? 1)], { color: 'orange' });
        for (const { name, values } of steps.slice(0, step + 1)) {
          if (name === 'terrain.triangle')
            scene.line([onRay(values[1]), onRay(values[2])], { color: 'blue', width: 5 });
          if (name === 'terrain.hit') scene.dot(onRay(values[1]), { color: 'red' });
        }
      },
    },
    formulas: ({ result: { steps }, step }) => formulasAt(steps, step),
    readout({ result: { hit, steps } }) {
      const tested = steps.filter(({ name }) => name === 'terrain.triangle').length;
      const all = 2 * (volcano.grid.columns - 1) * (volcano.grid.rows - 1);
      return `${hit ? `{red|A hit} at ${hit.point[2].toFixed(1)} m` : 'A miss'}, after testing **${tested}** of ${format(all)} triangles.`;
    },
    test: ({ result: { ray, hit } }) => js`
      ${volcano.source}
      assert.deepEqual(terrain.raycast(${ray}), ${hit});`,
  });
