import type { Vec2, Vec3 } from 'raystroke';
import { figure, format, js, path, slider, tex } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { between } from '../../lessons/vectors.js';
import { apart, ascentOf, drawProfile, orbit, profileBounds, profileOf, type Volcano } from './volcano.js';

const captions: Captions = {
  'terrain.drape': ([x, y, z]) =>
    `Add a {blue|vertex} at (${format(x)}, ${format(y)}), ${z.toFixed(1)} m up.`,
};

/** The recipe: look the height up at even steps, and join the samples with straight lines. */
function sampled(volcano: Volcano, line: Vec2[], spacing: number): Vec3[] {
  const places = line.slice(1).flatMap((to, at) => {
    const count = Math.max(1, Math.ceil(apart(line[at], to) / spacing));
    return Array.from({ length: count }, (_, step) => between(line[at], to, step / count));
  });
  return [...places, line[line.length - 1]].map((place) => volcano.above(place));
}

export const drapeFigure = (volcano: Volcano) =>
  figure({
    id: 'drape',
    title: 'Draping a line',
    hint: 'Drag the line across the crater, and change the spacing of the samples.',
    view: orbit,
    aspect: 2,
    inputs: {
      line: path(
        [
          [60, 120],
          [350, 470],
          [790, 150],
        ],
        { label: 'Line', count: [2, 8], ...volcano.onGround },
      ),
      spacing: slider(140, { label: 'Sample every', min: 5, max: 400, log: true, unit: 'm' }),
    },
    cases: [
      {
        name: 'Across the crater',
        note: 'The samples bridge the crater and tunnel through its rim.',
        state: {
          line: [
            [40, 270],
            [560, 270],
          ],
          spacing: 180,
        },
      },
      {
        name: 'Fine samples',
        note: 'They still cut every ridge a little, because none lands on its edge.',
        state: { spacing: 10 },
      },
      {
        name: 'Along a diagonal',
        note: 'The line lies on the triangles’ own edges, and gets one vertex for each cell.',
        state: {
          line: [
            [100, 100],
            [500, 500],
          ],
        },
      },
    ],
    compute({ line, spacing }) {
      const { story: steps } = tell(() => volcano.terrain.drape(line), captions);
      const exact = steps.map(({ values }) => values.slice(0, 3) as Vec3);
      const rough = sampled(volcano, line, spacing);
      return { steps, exact, rough, profile: profileOf(exact), roughProfile: profileOf(rough) };
    },
    steps: ({ steps }) => steps,
    draw(scene, { result: { exact, rough }, step }) {
      scene.terrain(volcano.grid);
      scene.line(exact.slice(0, step + 1), { color: 'blue', width: 3 });
      scene.line(rough, { color: 'red', through: 0.3 });
      for (const drawn of [rough, exact]) scene.grip(['line'], drawn);
      for (const sample of rough.length < 60 ? rough : []) scene.dot(sample, { color: 'red', radius: 3.5 });
      if (step < exact.length - 1) scene.dot(exact[step], { color: 'blue' });
    },
    chart: {
      height: 120,
      bounds: ({ result }) => profileBounds(result.profile),
      draw(scene, { result: { profile, roughProfile }, step }) {
        drawProfile(scene, profile);
        scene.line(profile.slice(0, step + 1), { color: 'blue', width: 2.5 });
        scene.line(roughProfile, { color: 'red' });
        for (const sample of roughProfile.length < 60 ? roughProfile : [])
          scene.dot(sample, { color: 'red', radius: 3 });
      },
    },
    formulas: ({ result, step }) => [
      tex`\blue{z_{${step}}} = \blue{${result.exact[step][2].toFixed(1)}\,\text{m}}`,
      tex`\text{ascent} = \sum \max(0,\, z_{i+1} - z_i)`,
      tex`\blue{\text{exact}} = \blue{${ascentOf(result.profile)}\,\text{m}}`,
      tex`\red{\text{sampled}} = \red{${ascentOf(result.roughProfile)}\,\text{m}}`,
    ],
    readout: ({ result: { exact, rough, profile, roughProfile } }) =>
      `{red|${rough.length} samples} miss **${Math.max(0, ascentOf(profile) - ascentOf(roughProfile)).toFixed(1)} m** of the climb. The {blue|exact line} has ${exact.length} vertices.`,
    test: ({ state, result }) => js`
      ${volcano.source}
      const { coords } = terrain.drape(${state.line});
      assert.equal(coords.length / 3, ${result.exact.length});
      for (let at = 0; at < coords.length; at += 3) {
        near(coords[at + 2], terrain.heightAt(coords[at], coords[at + 1]), 1e-4);
      }`,
  });
