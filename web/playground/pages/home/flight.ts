import { stroke, type Vec2, type Vec3 } from 'raystroke';
import { figure, format, js, path, point, slider, tex } from '../../kit.js';
import { between } from '../../lessons/vectors.js';
import {
  apart,
  ascentOf,
  drawProfile,
  lengthOf,
  orbit,
  profileBounds,
  profileOf,
  type Volcano,
} from '../terrain/volcano.js';

const halfExtents: Vec3 = [13, 13, 5];
const towerHeight = 25;

const boxAt = (center: Vec3) => ({
  min: center.map((value, axis) => value - halfExtents[axis]),
  max: center.map((value, axis) => value + halfExtents[axis]),
});

/** Sweeps the box along each leg of the route in turn, until one meets the ground. */
function fly(volcano: Volcano, route: Vec2[], altitude: number) {
  const track: Vec3[] = [[...route[0], altitude]];
  const sweeps = [];
  for (const next of route.slice(1)) {
    const from = track[track.length - 1];
    const [box, motion] = [boxAt(from), [next[0] - from[0], next[1] - from[1], 0]];
    const hit = volcano.terrain.sweep(box, motion);
    sweeps.push({ box, motion, time: hit?.time ?? null });
    track.push(between(from, [...next, altitude], hit?.time ?? 1));
    if (hit) return { track, sweeps, hit };
  }
  return { track, sweeps, hit: null };
}

/** The first `distance` metres of a track. */
function upTo(track: Vec3[], distance: number): Vec3[] {
  const marks = profileOf(track).map(([mark]) => mark);
  const next = marks.findIndex((mark) => mark > distance);
  if (next < 0) return track;
  return [
    ...track.slice(0, next),
    between(track[next - 1], track[next], (distance - marks[next - 1]) / (marks[next] - marks[next - 1])),
  ];
}

export const flightFigure = (volcano: Volcano) =>
  figure({
    id: 'flight',
    title: 'A flight over Maunga Whau',
    hint: 'Drag the {blue|route} or the {purple|lookout}. Drag the hill to turn it.',
    view: { ...orbit, radius: 590, tallness: 0.5, target: [450, 280, 84] },
    aspect: 1.85,
    inputs: {
      route: path(
        [
          [800, 90],
          [620, 130],
          [560, 330],
          [400, 170],
          [190, 250],
          [70, 110],
        ],
        { label: 'Route', count: [2, 10], ...volcano.onGround },
      ),
      lookout: point([720, 440], { label: 'Lookout', color: 'purple', ...volcano.onGround }),
      flown: slider(100, {
        label: 'Flight',
        min: 0,
        max: 100,
        step: 0.1,
        unit: '%',
        play: 6,
        autoplay: true,
      }),
      altitude: slider(182, { label: 'Altitude', min: 100, max: 210, step: 1, unit: 'm' }),
      width: slider(44, { label: 'Corridor width', min: 10, max: 120, step: 1, unit: 'm' }),
    },
    cases: [
      {
        name: 'Just high enough',
        note: 'The box’s floor is level with the summit. Touching is not a collision.',
        state: {
          route: [
            [800, 300],
            [40, 300],
          ],
          altitude: 200,
        },
      },
      {
        name: 'Out of the crater',
        note: 'The box meets the rim from inside, where the lookout cannot see it.',
        state: {
          route: [
            [290, 270],
            [700, 200],
          ],
          altitude: 166,
        },
      },
      {
        name: 'A loop',
        note: 'The corridor keeps one tone where it crosses itself.',
        state: {
          route: [
            [820, 200],
            [480, 150],
            [480, 450],
            [690, 400],
            [600, 60],
          ],
          width: 70,
        },
      },
    ],
    compute({ route, lookout, flown, altitude, width }) {
      const style = { width, join: 'round', cap: 'round', overlap: 'once' } as const;
      const ground = volcano.drape(route);
      const flight = fly(volcano, route, altitude);
      const range = lengthOf(profileOf(flight.track));
      const trail = flown < 100 ? upTo(flight.track, (range * flown) / 100) : flight.track;
      const [eye, drone] = [volcano.above(lookout, towerHeight), trail[trail.length - 1]];
      const sight = volcano.terrain.lineOfSight(eye, drone);
      return {
        ...flight,
        style,
        corridor: stroke(route, style),
        ground,
        profile: profileOf(ground),
        range,
        trail,
        eye,
        drone,
        sight,
      };
    },
    draw(scene, { state: { flown }, result: { corridor, ground, track, trail, eye, drone, sight, hit } }) {
      scene.terrain(volcano.grid, { cover: { triangles: corridor, color: 'blue', opacity: 0.42 } });
      scene.line(ground, { color: 'blue', through: 0.15 });
      scene.grip(['route'], ground);
      scene.grip(['lookout'], [volcano.above(eye), eye]);
      scene.line(track, { color: 'orange', width: 1.5, dashed: true });
      scene.line(trail, { color: 'orange', width: 2.5 });
      for (const above of [...track.slice(0, -1), drone])
        scene.line([above, volcano.above(above)], { color: 'orange', width: 1, opacity: 0.6, through: 0 });
      scene.box(boxAt(drone), { color: [0.96, 0.52, 0.14], fill: 1, width: 0 });
      scene.box(boxAt(drone), { color: 'orange', fill: 0, width: 1, through: 0 });
      scene.line([volcano.above(eye), eye], { color: 'purple', width: 3 });
      scene.line([eye, sight.blockedAt ?? drone], { color: 'purple', width: 1.5 });
      if (sight.blockedAt)
        scene.line([sight.blockedAt, drone], { color: 'purple', width: 1.5, dashed: true, opacity: 0.6 });
      for (const place of [eye, sight.blockedAt])
        if (place) scene.dot(place, { color: 'purple', radius: 3.5 });
      if (!hit || flown < 100) return;
      scene.dot(hit.point, { color: 'red', through: 1 });
      scene.label(drone, hit.status === 'hit' ? 'Stopped at the first touch' : 'Starts in the ground', {
        color: 'red',
        offset: [0, -22],
      });
    },
    chart: {
      height: 116,
      bounds: ({ result }) => profileBounds(result.profile, 220),
      draw(scene, { state: { altitude, flown }, result: { profile, range, hit } }) {
        const at = (range * flown) / 100;
        drawProfile(scene, profile);
        scene.line(profile, { color: 'blue' });
        scene.line(
          [
            [0, altitude],
            [range, altitude],
          ],
          { color: 'orange', width: 1.5, dashed: true },
        );
        scene.line(
          [
            [0, altitude],
            [at, altitude],
          ],
          { color: 'orange' },
        );
        scene.box(
          { center: [at, altitude], halfExtents: [halfExtents[0], halfExtents[2]] },
          { color: hit && flown === 100 ? 'red' : 'orange', fill: 1, width: 1 },
        );
      },
    },
    formulas: ({ result: { hit, sweeps } }) => {
      const leg = apart([0, 0], sweeps[sweeps.length - 1].motion);
      return [
        hit &&
          tex`\text{last leg} = \red{${hit.time}} \cdot ${leg}\,\text{m} = \orange{${hit.time * leg}\,\text{m}}`,
      ];
    },
    readout: ({ result: { profile, range, hit, sight } }) =>
      [
        `The {blue|route} runs ${format(lengthOf(profile))} m and climbs ${format(ascentOf(profile))} m.`,
        hit
          ? `The {orange|box} meets the hill after ${format(range)} m.`
          : 'The {orange|box} clears the hill all the way.',
        `The {purple|lookout} ${sight.status === 'blocked' ? 'cannot' : 'can'} see it.`,
      ].join(' '),
    code: { file: 'core/src/terrain/sight.cpp', find: 'double firstBlock(' },
    test: ({ state: { route }, result }) => js`
      ${volcano.source}
      const route = ${route};
      assert.equal(stroke(route, ${result.style}).indices.length, ${result.corridor.indices.length});
      assert.equal(terrain.drape(route).coords.length / 3, ${result.ground.length});
      assert.equal(terrain.lineOfSight(${result.eye}, ${result.drone}).status, ${result.sight.status});
      for (const { box, motion, time } of ${result.sweeps}) {
        assert.equal(terrain.sweep(box, motion)?.time ?? null, time);
      }`,
  });
