// The height-grid figure's calls, on the curved earth.

import type { Feature, Geometry, Position } from 'geojson';
import type { Triangles } from 'raystroke';
import type { Clearance } from 'raystroke/geo';
import type { Pool, PooledElevation } from 'raystroke/worker';
import { earthRadius } from '../../../../../wasm/src/geo/mercator.js';
import { format, js } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { bearingOf, degree, destination, metresBetween } from '../globe.js';
import { flatten, pathsOf } from '../lines/layer.js';
import { areaWords, heightWords, lengthWords } from '../measures.js';
import { type Control, timedCall } from '../runner.js';
import { refractions, type TerrainState } from './inputs.js';
import type { Land } from './land.js';
import { interpolate, type Passage, Section } from './section.js';
import type { Track } from './track.js';

/** Points are places in the scene, with a height in metres. */
export interface TerrainAnswer {
  words: string;
  query?: TerrainState['query'];
  /** The viewshed or the corridor. */
  cover?: Triangles;
  /** The viewshed's radius. */
  rim?: number[][];
  onGround?: number[][][];
  inAir?: number[][][];
  /** Where the clearance is least. */
  worst?: number[];
  blockedAt?: number[];
  section?: Section;
  /** In the kernel's coordinates. */
  features?: Feature[];
  /** The body of a Node test, in which `ground` is the Elevation. */
  check?(): string;
}

export interface Question {
  pool: Pool;
  control: Control;
  land: Land;
  state: TerrainState;
  track(): Track | string;
}

type Query = (question: Question, ground: PooledElevation) => Promise<TerrainAnswer>;

const speedOfLight = 299_792_458;
const earthWords = {
  light: 'over the curved earth',
  radio: 'over radio’s four-thirds earth',
  flat: 'over a flat earth',
};
const feature = (geometry: Geometry, properties = {}): Feature => ({ type: 'Feature', properties, geometry });
const inScene = (land: Land, place: (number | null)[]) => [
  ...land.fromKernel(place as number[]),
  place[2] ?? Number.NaN,
];
const noGround = (name: string) => ({
  words: `There is no ground under the ${name}. Move it onto the data.`,
});

function coverOf({ pool, control, land }: Question, area: Feature): Promise<Triangles> {
  const paths = pathsOf(area).map(({ role, positions }) => ({
    role,
    positions: positions.map((place) => land.fromKernel(place)),
  }));
  return pool.triangulate(flatten(paths).polygons, {}, control);
}

const viewshed: Query = async (question, ground) => {
  const { pool, control, land, state } = question;
  const place = land.toKernel(state.eye);
  const floor = await ground.heightAt(place, control);
  if (floor === null) return noGround('eye');
  const eye = [...place, state.eyeHeight];
  const options = {
    radius: state.range,
    targetHeight: state.targetHeight,
    refraction: refractions[state.refraction],
  };
  const call = await timedCall(() => ground.viewshed(eye, options, control));
  const { geometry, properties } = call.value;
  const area = await pool.geoArea(call.value, {}, control);
  const seen = feature(geometry, {
    ...options,
    eye: land.toPlace(state.eye),
    eyeHeight: state.eyeHeight,
    area,
    ...properties,
  });
  const sentences = [
    `${area > 0 ? `**${areaWords(area)}** are` : '**Nothing** is'} in sight within ${lengthWords(state.range)}, ${earthWords[state.refraction]}, found in ${duration(call)}.`,
    `The ground under the eye is at ${heightWords(floor)}.`,
    !properties.complete && 'The radius runs past the data.',
  ];
  return {
    words: sentences.filter(Boolean).join(' '),
    cover: await coverOf(question, seen),
    rim: Array.from({ length: 121 }, (_, at) =>
      land.fromKernel(destination(place, 3 * at * degree, state.range)),
    ),
    inAir: [[floor, floor + state.eyeHeight].map((height) => [...state.eye, height])],
    features: area > 0 ? [seen] : [],
    check: () => js`assert.equal(geo.area(ground.viewshed(${eye}, ${options})), ${area});`,
  };
};

function clearanceWords({ least, distance, complete }: Clearance): string {
  const gap = heightWords(+Math.abs(least).toFixed(2));
  const where = least < 0 ? `runs **${gap} under the ground**` : `clears the ground by **${gap}**`;
  return `${where} at its lowest, ${lengthWords(+distance.toFixed(2))} from the start${complete ? '' : ', as far as there is data'}`;
}

const sightLine: Query = async ({ control, land, state }, ground) => {
  const places = [state.eye, state.target].map((point) => land.toKernel(point));
  const floors = [await ground.heightAt(places[0], control), await ground.heightAt(places[1], control)];
  if (floors[0] === null || floors[1] === null) return noGround(floors[0] === null ? 'eye' : 'target');
  if (metresBetween(places[0], places[1]) === 0) return { words: 'The eye and the target are at one place.' };
  const [from, to] = [
    [...places[0], state.eyeHeight],
    [...places[1], state.targetHeight],
  ];
  const tops = [floors[0] + state.eyeHeight, floors[1] + state.targetHeight];
  const refraction = refractions[state.refraction];
  const frequency = 1e6 * state.frequency;
  const call = await timedCall(() => ground.link(from, to, { refraction, frequency }, control));
  const link = call.value ?? undefined;
  const sight = await ground.lineOfSight(from, to, { refraction }, control);
  const profile = await ground.profile(places, control);
  const { length } = profile;
  const spans = (distance: number) => Math.max(0, distance * (length - distance));
  const passage: Passage = {
    height: (distance) => tops[0] + ((tops[1] - tops[0]) * distance) / length,
    bulge: (distance) => (spans(distance) * (1 - refraction)) / (2 * earthRadius),
    fresnel: (distance) => Math.sqrt((speedOfLight / frequency) * (spans(distance) / length)),
    worst: link?.distance,
  };
  const bearing = land.onGlobe && bearingOf(land.toPlace(state.eye), land.toPlace(state.target)) / degree;
  const heading = bearing === false ? '' : ` on a bearing of ${((bearing + 360) % 360).toFixed(1)}°`;
  const ratio = link?.fresnel ?? Number.NaN;
  const sentences = [
    `The sight line is **${sight.status}**: ${lengthWords(length)}${heading}, ${earthWords[state.refraction]}, found in ${duration(call)}.`,
    link && `It ${clearanceWords(link)}.`,
    sight.status !== 'blocked' &&
      Number.isFinite(ratio) &&
      `At ${format(state.frequency, 6)} MHz it keeps ${format(Math.floor(100 * ratio) / 100)} of the first Fresnel radius clear, which **${ratio >= 0.6 ? 'meets' : 'fails'}** the usual 0.6.`,
  ];
  const [eye, target] = [state.eye, state.target].map((point, end) =>
    [floors[end] as number, tops[end]].map((height) => [...point, height]),
  );
  const coordinates = places.map((place, end) => [...place, tops[end]]);
  const { least, fresnel, complete } = link ?? {};
  return {
    words: sentences.filter(Boolean).join(' '),
    inAir: [[...eye, ...target.toReversed()]],
    worst: link && inScene(land, link.at),
    blockedAt: sight.blockedAt && inScene(land, sight.blockedAt),
    section: new Section(land, profile, passage),
    features: [
      feature(
        { type: 'LineString', coordinates },
        { status: sight.status, length, least, fresnel, frequency, refraction, complete },
      ),
    ],
    check: () => js`
      assert.equal(ground.lineOfSight(${from}, ${to}, ${{ refraction }}).status, ${sight.status});
      assert.deepEqual(ground.link(${from}, ${to}, ${{ refraction, frequency }}), ${call.value});`,
  };
};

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

const straightProfile: Query = async (question, ground) => {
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

const trackOver: Query = async (question, ground) => {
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

const queries = { viewshed, lineOfSight: sightLine, drape: straightProfile, track: trackOver };

export async function answer(question: Question): Promise<TerrainAnswer> {
  const { query } = question.state;
  const { value: ground } = await question.land.elevation.ready(question.control);
  return { ...(await queries[query](question, ground)), query };
}

/** The features in longitude and latitude, or in the file's x and y where the grid has no place on the globe. */
export function placed(land: Land, features: Feature[]): Feature[] {
  if (land.grid.site.system === 'degrees') return features;
  const move = (part: Position | Position[]): unknown[] =>
    typeof part[0] === 'number'
      ? [...land.toPlace(land.fromKernel(part as Position)), ...part.slice(2)]
      : (part as Position[]).map(move);
  return features.map((each) => {
    const { type, coordinates } = each.geometry as Geometry & { coordinates: Position[] };
    return { ...each, geometry: { type, coordinates: move(coordinates) } as Geometry };
  });
}
