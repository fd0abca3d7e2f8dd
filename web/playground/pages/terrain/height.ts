import type { Vec3 } from 'raystroke';
import { figure, format, js, point, tex, toggle } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { orbit, type Volcano } from './volcano.js';

const sky = 260;
const offGrid = 'No cell of the grid lies under the ray.';

const captions: Captions = {
  'terrain.place': ([, , column, row]) =>
    `Divide by the spacing: the ray is over column ${format(column, 4)}, row ${format(row, 4)}. The whole parts name the cell.`,
  'terrain.height': ([, , u, v]) =>
    `The fractions $u = ${format(u, 2)}$ and $v = ${format(v, 2)}$ choose the cell’s {purple|${u >= v ? 'lower' : 'upper'} triangle}, and its plane gives the height.`,
};

export const heightFigure = (volcano: Volcano) =>
  figure({
    id: 'height',
    title: 'The height under a point',
    hint: 'Drag the top of the ray. Drag anywhere else to walk round the hill.',
    view: { ...orbit, target: [430, 280, 105] },
    inputs: {
      at: point([304, 207], {
        label: 'Ray',
        color: 'orange',
        min: [-100, -100],
        max: [960, 700],
        snap: 0.5,
        place: ([x, y]) => [x, y, sky],
      }),
      wireframe: toggle(false, { label: 'Wireframe', incidental: true }),
    },
    cases: [
      {
        name: 'Close up',
        note: 'The ground is two flat triangles to each cell.',
        state: { at: [297, 333], wireframe: true },
        camera: { center: [295, 335, 160], zoom: 5, pitch: 55 },
      },
      {
        name: 'On a vertex',
        note: 'Six triangles meet here. A ray test that rounds badly can slip between all of them.',
        state: { at: [190, 300], wireframe: true },
        camera: { center: [190, 300, 215], zoom: 3.5 },
      },
      { name: 'The last corner', note: 'The edge of the grid belongs to it.', state: { at: [860, 600] } },
      { name: 'Off the grid', note: 'No ground is `null`, never a height of 0.', state: { at: [430, -60] } },
    ],
    compute({ at }) {
      const { answer: height, story: steps } = tell(() => volcano.terrain.heightAt(...at), captions);
      const ray = { origin: [...at, sky] as Vec3, direction: [0, 0, -1] };
      const plane = steps.find(({ name }) => name === 'terrain.height')?.values;
      return {
        height,
        ray,
        plane,
        hit: volcano.terrain.raycast(ray),
        steps: height === null ? steps.map((step) => ({ ...step, caption: offGrid })) : steps,
      };
    },
    steps: ({ steps }) => steps,
    draw(scene, { state: { at, wireframe }, result: { ray, hit }, step }) {
      scene.terrain(volcano.grid, { wireframe });
      scene.arrow(ray.origin, hit?.point ?? [...at, 40], { color: 'orange', width: 2.5 });
      scene.grip(['at'], [ray.origin, hit?.point ?? [...at, 40]]);
      if (!hit) return;
      for (const index of [hit.triangle, hit.triangle ^ 1]) {
        const chosen = step > 0 && index === hit.triangle;
        const corners = volcano.triangle(index).map(([x, y, z]) => [x, y, z + 0.05]);
        scene.polygon(corners, { color: 'purple', fill: chosen ? 0.6 : 0, width: chosen ? 2 : 1 });
      }
      if (step > 0)
        scene.label(hit.point, `${hit.point[2].toFixed(1)} m`, { color: 'orange', offset: [14, 0] });
    },
    formulas({ state: { at }, result: { hit, plane, steps }, step }) {
      if (step === 0 || !hit || !plane) {
        const [, , column, row] = steps[0].values;
        return [
          tex`\text{column} = ${format(at[0], 4)} / ${volcano.grid.spacing} = \purple{${format(column, 4)}}`,
          tex`\text{row} = ${format(at[1], 4)} / ${volcano.grid.spacing} = \purple{${format(row, 4)}}`,
        ];
      }
      return [
        tex`\orange{h} = h_0 + \purple{u}\,\Delta_x + \purple{v}\,\Delta_y`,
        tex`\phantom{h} = ${plane[4]} + \purple{${plane[2]}} \cdot ${[plane[5]]} + \purple{${plane[3]}} \cdot ${[plane[6]]}`,
        tex`\orange{h} = ${sky} - t = ${sky} - ${hit.t.toFixed(1)} = \orange{${plane[7].toFixed(1)}}`,
      ];
    },
    readout: ({ result: { height } }) =>
      height === null
        ? 'There is no ground here.'
        : `The ground is {orange|${height.toFixed(1)} m} above the sea.`,
    test: ({ state: { at }, result: { ray, height } }) =>
      height === null
        ? js`
          ${volcano.source}
          assert.equal(terrain.heightAt(${at[0]}, ${at[1]}), null);`
        : js`
          ${volcano.source}
          near(terrain.heightAt(${at[0]}, ${at[1]}), ${height});
          near(terrain.raycast(${ray}).point[2], ${height}, 1e-4);`,
  });
