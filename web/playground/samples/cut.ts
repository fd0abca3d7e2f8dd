// Runs at build time: cuts the playground's samples from the npm data packages.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { VectorTile } from '@mapbox/vector-tile';
import type { Feature } from 'geojson';
import { PbfReader } from 'pbf';
import { feature, mesh } from 'topojson-client';
import type { Plugin } from 'vite';
import type { Samples } from './catalog.js';
import { flightsOfOneDay } from './flights.js';
import { tubeRoutes } from './tube-routes.js';

const downtownTiles = ['13-2101-3044', '13-2101-3045', '13-2102-3044', '13-2102-3045'];

const collection = (features: object[]) => ({ type: 'FeatureCollection', features });
const withProperties = ({ geometry }: Pick<Feature, 'geometry'>, properties: object = {}) => ({
  type: 'Feature',
  properties,
  geometry,
});

/** JSON with no more decimals than the data deserves. */
const rounded = (value: object, decimals: number) =>
  JSON.stringify(value, (_, item) => (typeof item === 'number' ? Number(item.toFixed(decimals)) : item));

function cutSamples(packages: string): Record<keyof Samples, string> {
  const readText = (path: string) => readFileSync(join(packages, path), 'utf8');
  const readJson = (path: string) => JSON.parse(readText(path));
  const chicago = (name: string, kind: RegExp) =>
    downtownTiles
      .flatMap((tile) => {
        const bytes = readFileSync(join(packages, `@mapbox/mvt-fixtures/real-world/chicago/${tile}.mvt`));
        const layer = new VectorTile(new PbfReader(bytes)).layers[name];
        const [z, x, y] = tile.split('-').map(Number);
        return Array.from({ length: layer?.length ?? 0 }, (_, at) => layer.feature(at).toGeoJSON(x, y, z));
      })
      .filter(({ geometry }) => kind.test(geometry.type));

  const volcano = readJson('vega-datasets/data/volcano.json');
  const tube = readJson('vega-datasets/data/londonTubeLines.json');
  const roads = chicago('road', /LineString/);
  const borders = mesh(readJson('world-atlas/countries-50m.json'));
  const rails = tube.objects.line.geometries.map((line: Parameters<typeof feature>[1] & { id: string }) =>
    withProperties(feature(tube, line) as Feature, { name: line.id }),
  );
  const flights = flightsOfOneDay(
    readJson('vega-datasets/data/flights-2k.json'),
    readText('vega-datasets/data/airports.csv'),
  );
  const unitedStates = readJson('vega-datasets/data/us-10m.json');
  const states = mesh(unitedStates, unitedStates.objects.states);
  return {
    volcano: rounded(
      { heights: volcano.values, columns: volcano.width, rows: volcano.height, spacing: 10 },
      0,
    ),
    borders: rounded(collection([withProperties({ geometry: borders })]), 2),
    roads: rounded(
      collection(roads.map((road) => withProperties(road, { class: road.properties?.class }))),
      5,
    ),
    water: rounded(collection(chicago('water', /Polygon/).map((lake) => withProperties(lake))), 5),
    tube: rounded(collection(rails), 5),
    routes: rounded(collection(tubeRoutes(rails)), 5),
    flights: rounded(collection(flights), 3),
    states: rounded(collection([withProperties({ geometry: states })]), 2),
  };
}

export function samplesPlugin(packages: string): Plugin {
  return {
    name: 'raystroke-samples',
    generateBundle() {
      for (const [name, source] of Object.entries(cutSamples(packages))) {
        this.emitFile({ type: 'asset', fileName: `samples/${name}.json`, source });
      }
    },
  };
}
