import type { Vec3 } from 'raystroke';
import { figure, format, js, point, slider, tex } from '../../kit.js';
import { type Captions, tell } from '../../lessons/story.js';
import { between } from '../../lessons/vectors.js';
import { apart, drawProfile, orbit, profileBounds, profileOf, type Volcano } from './volcano.js';

const captions: Captions = {
  'terrain.clip': () => 'Cut the line to the box round the terrain, then walk it as a ray.',
  'terrain.sight': ([, , , before, after]) =>
    `The gap from the ground up to the line is ${format(before)} m at one edge of this {purple|triangle}, and ${format(after)} m at the other.`,
  'terrain.blocked': ([t]) =>
    `It goes under the ground ${format(100 * t)}% of the way along: {red|blocked}. Look no farther than that.`,
  'terrain.firstBlock': ([t]) =>
    t <= 1
      ? `No triangle is left that could block it sooner. The gap goes below 0 at an {purple|edge}, so it is {red|blocked}.`
      : 'No triangle is left, and the gap is below 0 at no {purple|edge}, so the way is {green|clear}.',
};

export const sightFigure = (volcano: Volcano) =>
  figure({
    id: 'sight',
    title: 'Can they see each other?',
    hint: 'Drag the two towers, and see how many samples it takes to get the answer right.',
    view: orbit,
    aspect: 2,
    inputs: {
      a: point([240, 300], { label: 'First tower', color: 'blue', ...volcano.onGround }),
      b: point([720, 280], { label: 'Second tower', color: 'blue', ...volcano.onGround }),
      height: slider(14, { label: 'Eyes above the ground', min: 0, max: 50, step: 1, unit: 'm' }),
      samples: slider(4, { label: 'Samples', min: 1, max: 40, step: 1 }),
    },
    cases: [
      {
        name: 'Between the samples',
        note: 'Every sample is in the air, yet the ridge cuts the line.',
        state: { a: [180, 380], b: [800, 160], height: 14, samples: 4 },
      },
      {
        name: 'Across the crater',
        note: 'From rim to rim nothing is in the way.',
        state: { a: [200, 270], b: [360, 270], height: 2 },
      },
      {
        name: 'Lying on the ground',
        note: 'Touching the ground does not block, so two points on one flat stretch see each other.',
        state: { a: [830, 10], b: [860, 50], height: 0 },
      },
    ],
    compute({ a, b, height, samples }) {
      const eyes = [volcano.above(a, height), volcano.above(b, height)];
      const { answer: sight, story: steps } = tell(
        () => volcano.terrain.lineOfSight(eyes[0], eyes[1]),
        captions,
      );
      const probes = Array.from({ length: samples }, (_, at) => {
        const place = between(eyes[0], eyes[1], (at + 1) / (samples + 1));
        return { place, gap: place[2] - volcano.above(place)[2] };
      });
      const fooled = sight.status === 'blocked' && probes.every(({ gap }) => gap >= 0);
      return {
        eyes,
        sight,
        probes,
        fooled,
        steps,
        profile: profileOf(volcano.drape([a, b])),
      };
    },
    steps: ({ steps }) => steps,
    draw(scene, { result: { eyes, sight, probes, steps }, step }) {
      scene.terrain(volcano.grid);
      for (const [at, eye] of eyes.entries()) {
        scene.line([volcano.above(eye), eye], { color: 'blue', width: 3 });
        scene.grip([at ? 'b' : 'a'], [volcano.above(eye), eye]);
      }
      if (steps[step]?.name === 'terrain.sight')
        scene.polygon(volcano.triangle(steps[step].values[0]), { color: 'purple', width: 2.5 });
      scene.line([eyes[0], sight.blockedAt ?? eyes[1]], { color: 'green', width: 2.5 });
      if (sight.blockedAt)
        scene.line([sight.blockedAt, eyes[1]], { color: 'red', dashed: true, through: 0.6 });
      for (const { place } of probes) scene.dot(place, { color: 'gold', radius: 3.5 });
      if (sight.blockedAt) scene.dot(sight.blockedAt, { color: 'red', through: 1 });
    },
    chart: {
      height: 120,
      bounds: ({ result }) => profileBounds(result.profile, 250),
      draw(scene, { result: { eyes, sight, probes, profile } }) {
        const flat = (place: number[]) => [apart(eyes[0], place), place[2]];
        drawProfile(scene, profile);
        for (const eye of eyes)
          scene.line([flat(volcano.above(eye)), flat(eye)], { color: 'blue', width: 3 });
        scene.line([eyes[0], sight.blockedAt ?? eyes[1]].map(flat), { color: 'green' });
        if (sight.blockedAt) scene.line([sight.blockedAt, eyes[1]].map(flat), { color: 'red', dashed: true });
        for (const { place, gap } of probes) scene.dot(flat(place), { color: 'gold', hollow: gap >= 0 });
      },
    },
    formulas({ state, result: { eyes, probes, steps }, step }) {
      const { name, values } = steps[step];
      if (name === 'terrain.clip')
        return [tex`t_\text{near} = ${values[0]},\quad t_\text{far} = ${values[1]}`];
      if (name === 'terrain.blocked') return [tex`\red{t_\text{blocked}} = \red{${values[0]}}`];
      if (name === 'terrain.sight') {
        return [
          tex`g(t_\text{enter}) = \purple{${values[3]}\,\text{m}}`,
          tex`g(t_\text{leave}) = \purple{${values[4]}\,\text{m}}`,
        ];
      }
      const length = apart(state.a, state.b);
      const gapAt = (ground: Vec3) =>
        between(eyes[0], eyes[1], length && apart(state.a, ground) / length)[2] - ground[2];
      const least = Math.min(...volcano.drape([state.a, state.b]).map(gapAt));
      return [
        tex`\min_{\gold{\text{samples}}} g = \gold{${Math.min(...probes.map(({ gap }) => gap)).toFixed(2)}\,\text{m}}`,
        tex`\min_{\purple{\text{edges}}} g = \purple{${least.toFixed(2)}\,\text{m}}`,
      ];
    },
    readout({ result: { sight, fooled } }) {
      if (fooled) return '{red|Blocked}, but the {gold|samples} all say that the way is clear.';
      return sight.status === 'blocked'
        ? '{red|Blocked}, and a {gold|sample} notices.'
        : '{green|They see each other.}';
    },
    test: ({ result: { eyes, sight } }) => js`
      ${volcano.source}
      assert.deepEqual(terrain.lineOfSight(${eyes[0]}, ${eyes[1]}), ${sight});`,
  });
