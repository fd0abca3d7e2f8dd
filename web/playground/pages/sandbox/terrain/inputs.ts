// The options of the height-grid figure. The handles are in the scene's units, and everything else in metres.

import type { Vec2 } from 'raystroke';
import type { StateOf } from '../../../figure/inputs.js';
import { choice, point, slider } from '../../../kit.js';
import { coordinateFields, during, quantity } from '../fields.js';
import { rounded } from '../measures.js';
import { type Land, sceneReach } from './land.js';

export const refractions = { light: 0.13, radio: 0.25, flat: 1 };

const query = (...names: string[]) => during('query', ...names);
export const hasProfile = query('lineOfSight', 'drape', 'track');
const sights = query('viewshed', 'lineOfSight');

export function defaultsFor({ metres, reach, highest }: Land) {
  const onGrid = (place: Vec2) =>
    place.map((value, axis) => Math.sign(value) * Math.min(Math.abs(value), 0.8 * reach[axis])) as Vec2;
  return {
    eye: onGrid([-20, -50]),
    target: onGrid([55, 30]),
    range: Math.min(rounded(3 * sceneReach * metres, 2), 30_000),
    altitude: Math.min(1e5, 10 * Math.ceil(highest / 10)),
  };
}

export function terrainInputs(land: () => Land, place: (value: Vec2) => readonly number[]) {
  const defaults = defaultsFor(land());
  const handle = (label: string) => ({
    label,
    min: [-sceneReach, -sceneReach],
    max: [sceneReach, sceneReach],
    place,
    control: coordinateFields(label, () => land().coordinates),
  });
  const metres = (low: number, high: number) => ({
    min: 0,
    max: 1e5,
    unit: () => 'm',
    span: (): [number, number] => [low, high],
  });
  const flying = (above: string) => (state: Record<string, unknown>) =>
    state.query === 'track' && state.above === above;
  return {
    query: choice('viewshed', {
      label: 'Call',
      options: { viewshed: 'viewshed', lineOfSight: 'lineOfSight', drape: 'profile', track: 'track' },
    }),
    eye: point(defaults.eye, { ...handle('Eye'), color: 'purple', when: (state) => state.query !== 'track' }),
    target: point(defaults.target, { ...handle('Target'), when: query('lineOfSight', 'drape') }),
    eyeHeight: quantity(20, { label: 'Eye height', ...metres(0.5, 2000), when: sights }),
    targetHeight: quantity(0, { label: 'Target height', ...metres(0.5, 2000), when: sights }),
    range: quantity(defaults.range, {
      label: 'Radius',
      min: 1e-6,
      max: 1e8,
      unit: () => 'm',
      span: () => [4 * land().metres, 3 * sceneReach * land().metres],
      when: query('viewshed'),
    }),
    frequency: quantity(2400, {
      label: 'Frequency',
      min: 0.001,
      max: 1e9,
      unit: () => 'MHz',
      span: () => [30, 80_000],
      when: query('lineOfSight'),
    }),
    refraction: choice('light', {
      label: 'Refraction',
      options: { light: 'light', radio: 'radio', flat: 'flat earth' },
      when: sights,
    }),
    corridor: quantity(100, {
      label: 'Corridor width',
      ...metres(2, 5000),
      max: 20_000,
      when: query('track'),
    }),
    above: choice('ground', {
      label: 'Heights',
      options: { ground: 'above ground', sea: 'level', recorded: 'as recorded' },
      when: query('track'),
    }),
    lift: quantity(50, { label: 'Above ground', ...metres(1, 2000), when: flying('ground') }),
    altitude: quantity(Math.max(-1e5, defaults.altitude), {
      label: 'Altitude',
      ...metres(10, 10_000),
      min: -1e5,
      when: flying('sea'),
    }),
    readAt: slider(50, { label: 'Read at', min: 0, max: 100, step: 0.1, unit: '%', when: hasProfile }),
    look: choice('map', { label: 'View', options: { map: 'map', block: '3D' } }),
  };
}

export type TerrainState = StateOf<ReturnType<typeof terrainInputs>>;

/** Links used to show the block alone, and to give the radius in hundredths of the grid's extent. */
export function upgradeView({ radius, ...given }: Record<string, unknown>, { metres }: Land) {
  const range = typeof radius === 'number' ? (radius / 100) * 2 * sceneReach * metres : radius;
  return { look: 'block', ...given, ...(radius !== undefined && { range }) };
}
