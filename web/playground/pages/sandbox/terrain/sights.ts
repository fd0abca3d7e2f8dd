// Viewsheds and links, over the curved earth.

import { earthRadius } from '../../../../../wasm/src/geo/mercator.js';
import { format, js } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { bearingOf, degree, destination, metresBetween } from '../globe.js';
import { areaWords, heightWords, lengthWords } from '../measures.js';
import { timedCall } from '../runner.js';
import { clearanceWords, coverOf, feature, inScene, type Query } from './answer.js';
import { refractions } from './inputs.js';
import { type Passage, Section } from './section.js';

const speedOfLight = 299_792_458;
const earthWords = {
  light: 'over the curved earth',
  radio: 'over radio’s four-thirds earth',
  flat: 'over a flat earth',
};
const noGround = (name: string) => ({
  words: `There is no ground under the ${name}. Move it onto the data.`,
});

export const viewshed: Query = async (question, ground) => {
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

export const sightLine: Query = async ({ control, land, state }, ground) => {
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
