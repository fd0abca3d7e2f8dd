import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { init, memoryUsage, RaystrokeError } from 'raystroke';
import { Elevation } from 'raystroke/geo';
import { createPool } from 'raystroke/worker';
import { calls } from './calls.js';
import { hostile, mutationsOf } from './mutations.js';

const settings = {
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 400),
  endOnFailure: true,
};

function unlessOurs(error) {
  if (!(error instanceof RaystrokeError)) throw error;
}

for (const [name, [call, parameters]] of Object.entries(calls)) {
  test(`${name} throws nothing but RaystrokeError, leaks nothing, and then works as before`, () => {
    const answer = structuredClone(call(...parameters));
    const { liveBytes } = memoryUsage();
    const attempt = (given) => {
      try {
        call(...given);
      } catch (error) {
        unlessOurs(error);
      }
    };
    fc.assert(fc.property(mutationsOf(parameters), attempt), settings);
    assert.deepEqual(call(...parameters), answer);
    assert.ok(memoryUsage().liveBytes < liveBytes + 1000);
  });
}

test('the loaders and the pool reject with nothing but RaystrokeError', async () => {
  const pool = await createPool({ size: 1 });
  const tiles = {
    tiles: async () => null,
    encoding: 'mapbox',
    zoom: 3,
    bounds: [0, 0, 9, 9],
    signal: undefined,
  };
  const attempts = [
    [init, fc.tuple(hostile)],
    [createPool, mutationsOf([{ size: 1 }])],
    [Elevation.fromHgt, fc.tuple(hostile, fc.oneof(hostile, fc.constant('N44W072.hgt')))],
    // A string would be fetched as a URL.
    [Elevation.fromTiles, mutationsOf([tiles]).filter(([options]) => typeof options?.tiles !== 'string')],
    [
      pool.stroke,
      mutationsOf([
        [
          [0, 0],
          [1, 1],
        ],
        { width: 1 },
        { signal: undefined, transfer: false },
      ]),
    ],
    [
      pool.buffer,
      mutationsOf([
        { coords: [0, 0, 1, 1], offsets: Uint32Array.of(0, 1, 2), stride: 2 },
        1,
        { dissolve: false },
      ]),
    ],
    [pool.geoBuffer, mutationsOf([{ type: 'FeatureCollection', features: [] }, 1, {}])],
    [
      pool.mesh,
      mutationsOf([
        [0, 0, 0, 1, 0, 0, 0, 1, 0],
        [0, 1, 2],
      ]),
    ],
  ];
  for (const [call, given] of attempts) {
    const attempt = async (parameters) => {
      try {
        (await call(...parameters))?.dispose?.();
      } catch (error) {
        unlessOurs(error);
      }
    };
    await fc.assert(fc.asyncProperty(given, attempt), { ...settings, numRuns: 150 });
  }
  pool.dispose();
});
