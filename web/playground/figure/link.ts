// Share links, as docs/playground.md describes them. This module touches no DOM, and it answers any bad link
// with a RaystrokeError.

import { RaystrokeError } from 'raystroke';
import { type Camera, cameraRanges } from './camera.js';
import {
  type Input,
  type Inputs,
  initialState,
  type PathInput,
  type PointInput,
  rangeOf,
  type State,
} from './inputs.js';

const version = '1';
const longestLink = 65_536;

/** All that a figure shows. A `step` of null is the last one, however many there are. */
export interface Snapshot {
  inputs: State;
  camera: Camera;
  step: number | null;
}

function refuse(problem: string): never {
  throw new RaystrokeError('invalid-input', `link: ${problem}`);
}

export function pageOf(hash: string): string {
  return hash.split('?', 1)[0].replace(/^#?\/?|\/$/g, '') || 'home';
}

export function writeLink(page: string, figure: string, snapshot: Snapshot): string {
  const bytes = new TextEncoder().encode(JSON.stringify(snapshot));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const state = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#/${page === 'home' ? '' : page}?${new URLSearchParams({ v: version, figure, state })}`;
}

/** The figure that a link's hash names, and its state, still unchecked. Null for a plain page address. */
export function readLink(hash: string): { figure: string; state: unknown } | null {
  if (typeof hash !== 'string') refuse('it is not text');
  if (hash.length > longestLink) {
    throw new RaystrokeError('limit-exceeded', `link: it is longer than ${longestLink} characters`);
  }
  const query = new URLSearchParams(hash.includes('?') ? hash.slice(hash.indexOf('?')) : '');
  const [given, figure, state] = ['v', 'figure', 'state'].map((name) => query.get(name));
  if (given === null && figure === null && state === null) return null;
  if (given !== version) refuse(`this playground reads version ${version} only`);
  if (!figure || !/^[\w-]{1,64}$/.test(figure)) refuse('it names no figure');
  try {
    const binary = atob((state ?? '').replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    return { figure, state: JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) };
  } catch {
    refuse('its state is damaged or cut short');
  }
}

function readFields(value: unknown, name: string, known: object): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(`${name} is not an object`);
  const stranger = Object.keys(value).find((key) => !Object.hasOwn(known, key));
  if (stranger !== undefined) refuse(`${name} has an unknown field ${JSON.stringify(stranger.slice(0, 40))}`);
  return { ...known, ...value };
}

function readNumber(value: unknown, name: string, [min, max]: readonly [number, number]): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  refuse(`${name} is not a number from ${min} to ${max}`);
}

function readList(value: unknown, name: string, [fewest, most]: readonly [number, number]): unknown[] {
  if (Array.isArray(value) && value.length >= fewest && value.length <= most) return Array.from(value);
  refuse(`${name} is not a list of ${fewest === most ? most : `${fewest} to ${most}`} items`);
}

function readPoint(value: unknown, name: string, input: PointInput | PathInput): number[] {
  const { length } = input.kind === 'path' ? input.initial[0] : input.initial;
  const coordinates = readList(value, name, [length, length]);
  return coordinates.map((item, axis) => readNumber(item, `${name}[${axis}]`, rangeOf(input, axis)));
}

function readInput(value: unknown, name: string, input: Input): State[string] {
  switch (input.kind) {
    case 'point':
      return readPoint(value, name, input);
    case 'path':
      return readList(value, name, input.count).map((item, at) => readPoint(item, `${name}[${at}]`, input));
    case 'slider': {
      const number = readNumber(value, name, [input.min, input.max]);
      // A slider of whole steps often counts or indexes something.
      const whole = !input.log && !input.play && Number.isInteger(input.step) && Number.isInteger(input.min);
      return whole && !Number.isInteger(number) ? refuse(`${name} is not a whole number`) : number;
    }
    case 'choice':
      if (typeof value === 'string' && Object.hasOwn(input.options, value)) return value;
      return refuse(`${name} is not one of ${Object.keys(input.options).join(', ')}`);
    case 'toggle':
      return typeof value === 'boolean' ? value : refuse(`${name} is not true or false`);
  }
}

function readCamera(value: unknown, home: Camera): Camera {
  const given = readFields(value, 'camera', home);
  const [x, y, z] = readList(given.center, 'camera.center', [3, 3]).map((item, axis) =>
    readNumber(item, `camera.center[${axis}]`, cameraRanges.center),
  );
  const [zoom, yaw, pitch] = (['zoom', 'yaw', 'pitch'] as const).map((name) =>
    readNumber(given[name], `camera.${name}`, cameraRanges[name]),
  );
  return { center: [x, y, z], zoom, yaw, pitch };
}

/** Checks a link's state against a figure's inputs. What the link leaves out keeps its default. */
export function readSnapshot(
  state: unknown,
  inputs: Inputs,
  home: Camera,
  upgrade?: (inputs: Record<string, unknown>) => Record<string, unknown>,
): Snapshot {
  const given = readFields(state, 'the state', { inputs: {}, camera: {}, step: null });
  const isRecord = given.inputs?.constructor === Object;
  const current = upgrade && isRecord ? upgrade(given.inputs as Record<string, unknown>) : given.inputs;
  const values = readFields(current, 'inputs', initialState(inputs));
  return {
    inputs: Object.fromEntries(
      Object.entries(inputs).map(([name, input]) => [name, readInput(values[name], name, input)]),
    ),
    camera: readCamera(given.camera, home),
    step: given.step === null ? null : Math.floor(readNumber(given.step, 'step', [0, 1e9])),
  };
}
