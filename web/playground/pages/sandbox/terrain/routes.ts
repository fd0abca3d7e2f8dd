// Profiles, and a track's corridor and clearance.

import type { Feature, Position } from 'geojson';
import type { PooledElevation } from 'raystroke/worker';
import { js } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { metresBetween } from '../globe.js';
import { areaWords, heightWords, lengthWords } from '../measures.js';
import { timedCall } from '../runner.js';
import { clearanceWords, coverOf, feature, inScene, type Query, type Question } from './answer.js';
import { interpolate, type Passage, Section } from './section.js';

/** The profile of some lines, with what there is to say and to draw of it. */
async function follow(
  { control, land }: Question,
  ground: PooledElevation,
  lines: Position[][],
  subject: string,
) {
  const route = { type: 'MultiLineString' as const, coordinates: lines };
  const call = await timedCall(() => ground.profile(route, control));
  const profile = call.value;
  const { points, distances, length, ascent, descent } = profile;
  // The gap between two lines counts for no distance.
  const onGround: number[][][] = [];
  for (const [at, point] of points.entries()) {
    if (at === 0 || distances[at] === distances[at - 1]) onGround.push([]);
    onGround[onGround.length - 1].push(inScene(land, point));
  }
  const gaps = points.some(([, , height]) => height === null) ? ' Part of it has no ground in the data.' : '';
  return {
    profile,
    route: feature(route, { length, ascent, descent }),
    onGround,
    words: `${subject} runs **${lengthWords(length)}**, climbs **${heightWords(ascent)}** and descends ${heightWords(descent)}, found in ${duration(call)}.${gaps}`,
    check: () => js`assert.equal(ground.profile(${route}).ascent, ${ascent});`,
  };
}

export const straightProfile: Query = async (question, ground) => {
  const { land, state } = question;
  const line = [state.eye, state.target].map((point) => land.toKernel(point));
  const { profile, route, ...found } = await follow(question, ground, [line], 'The line');
  return { ...found, section: new Section(land, profile), features: [route] };
};

/** The altitude changes evenly from waypoint to waypoint, as `clearance` takes it to. */
function flightOver(lines: Position[][], altitudes: number[]): Passage['height'] {
  let flown = 0;
  const marks = lines.flatMap((line) =>
    line.map((place, at) => {
      flown += at > 0 ? metresBetween(line[at - 1], place) : 0;
      return flown;
    }),
  );
  return (distance) => interpolate(marks, (at) => altitudes[at], distance);
}

export const trackOver: Query = async (question, ground) => {
  const { pool, control, land, state } = question;
  const track = question.track();
  if (typeof track === 'string') return { words: track };
  const lines = track.lines.map((line) => line.map((point) => land.toKernel(point)));
  const { profile, route, ...found } = await follow(question, ground, lines, 'The track');

  const radius = state.corridor / 2;
  const corridor =
    radius > 0
      ? ((await pool.geoBuffer(route, radius, { units: 'meters', tolerance: radius / 500 }, control)) as
          | Feature
          | undefined)
      : undefined;
  const area = corridor ? await pool.geoArea(corridor, {}, control) : 0;

  const { above, lift, altitude } = state;
  const heightOf = (point: number[]) => (above === 'recorded' ? point[2] : above === 'sea' ? altitude : lift);
  const altitudeOf = (point: number[]) =>
    heightOf(point) + (above === 'ground' ? land.heightAt(point[0], point[1]) : 0);
  const flight = {
    type: 'MultiLineString',
    coordinates: track.lines.map((line, part) =>
      line.map((point, at) => [...lines[part][at], heightOf(point)]),
    ),
  };
  const options = { heights: above === 'ground' ? 'ground' : 'sea', radius } as const;
  const hasHeights = track.lines.flat().every((point) => Number.isFinite(heightOf(point)));
  const clearance = hasHeights ? await ground.clearance(flight, options, control) : null;
  const flown = {
    ground: `Flown ${heightWords(lift)} above each of its points`,
    sea: `Level at ${heightWords(altitude)}`,
    recorded: 'At its recorded heights',
  }[above];
  const sentences = [
    found.words,
    corridor && `Its corridor covers **${areaWords(area)}**.`,
    clearance
      ? `${flown}, ${corridor ? 'the corridor' : 'it'} ${clearanceWords(clearance)}.`
      : hasHeights
        ? 'It has a point with no ground under it, so only a level or recorded height gives a clearance.'
        : 'The file does not record a height for every point.',
  ];
  const height = flightOver(lines, track.lines.flat().map(altitudeOf));
  return {
    ...found,
    words: sentences.filter(Boolean).join(' '),
    cover: corridor && (await coverOf(question, corridor)),
    inAir: clearance
      ? track.lines.map((line) => line.map((point) => [point[0], point[1], altitudeOf(point)]))
      : [],
    worst: clearance ? inScene(land, clearance.at) : undefined,
    section: new Section(land, profile, clearance ? { height, worst: clearance.distance } : undefined),
    features: [
      ...(corridor ? [feature(corridor.geometry, { width: state.corridor, area })] : []),
      feature(route.geometry, { ...route.properties, least: clearance?.least }),
    ],
    check: () =>
      [
        found.check(),
        hasHeights ? js`assert.deepEqual(ground.clearance(${flight}, ${options}), ${clearance});` : '',
      ].join('\n'),
  };
};
