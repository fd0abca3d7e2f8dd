// What is on show, in the coordinates of the file.

import type { Feature } from 'geojson';
import { type Polygons, type Triangles, toRings } from 'raystroke';
import type { Pool } from 'raystroke/worker';
import { refuse } from '../read/content.js';
import type { Control } from '../runner.js';
import { objText, type Pieces } from '../writers.js';
import { featureOf, type LineAnswer, pointsOf } from './answer.js';
import { cornerOf } from './svg.js';

export function nonEmpty(answer: LineAnswer): LineAnswer {
  const size = answer.triangles?.indices.length ?? answer.lines?.coords.length;
  return size ? answer : refuse('The result is empty, so there is nothing to export.');
}

function asPolygons({ positions, origin, indices }: Triangles): Polygons {
  const steps = (stride: number) => new Uint32Array(indices.length / 3 + 1).map((_, at) => stride * at);
  const coords = new Float64Array(2 * indices.length).map(
    (_, at) => origin[at & 1] + positions[2 * indices[at >> 1] + (at & 1)],
  );
  return { coords, ringOffsets: steps(3), polygonOffsets: steps(1) };
}

export async function resultFeatures(answer: LineAnswer, pool: Pool, control: Control): Promise<Feature[]> {
  const { sheet, features, lines, triangles } = answer;
  if (features) return features();
  const restore = (path: number[][]) => path.map((point) => sheet.unproject(point));
  if (lines) return [featureOf({ type: 'MultiLineString', coordinates: pointsOf(lines).map(restore) })];
  const region = await pool.buffer(asPolygons(triangles as Triangles), 0, {}, control);
  return [
    featureOf({ type: 'MultiPolygon', coordinates: toRings(region).map((rings) => rings.map(restore)) }),
  ];
}

/** A map becomes metres from its middle. */
export function resultObj({ sheet, triangles }: LineAnswer): Pieces {
  if (!triangles) refuse('An offset has no triangles. Export it as SVG or GeoJSON.');
  const vertices = new Float64Array(1.5 * triangles.positions.length);
  for (let vertex = 0; 3 * vertex < vertices.length; vertex++) {
    const corner = cornerOf(triangles, vertex);
    vertices.set(
      sheet.geographic ? corner.map((value) => value * sheet.unit) : sheet.unproject(corner),
      3 * vertex,
    );
  }
  return objText(vertices, triangles.indices);
}
