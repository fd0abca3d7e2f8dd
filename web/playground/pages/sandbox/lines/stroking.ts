// The calls that give triangles. They run on the sheet.

import type { StrokeOptions, Triangles } from 'raystroke';
import { js, plural, raw } from '../../../kit.js';
import { duration } from '../../../shell/timing.js';
import { timedCall } from '../runner.js';
import type { Paths } from '../tracing.js';
import { type Found, type Job, outlineOf, said, subjectOf } from './answer.js';
import type { LineState } from './inputs.js';
import { hasPolygons } from './layer.js';
import type { Sheet } from './sheet.js';

/** For each point, how far through its line it is, from 0 to 1. */
function progressOf({ offsets }: Paths): Float64Array {
  const shares = new Float64Array(offsets[offsets.length - 1]).fill(1);
  for (let line = 0; line + 1 < offsets.length; line++) {
    const last = offsets[line + 1] - offsets[line] - 1;
    for (let at = 0; at < last; at++) shares[offsets[line] + at] = at / last;
  }
  return shares;
}

function strokeOptions(sheet: Sheet, state: LineState): StrokeOptions {
  const { lineWidth, dashLength, gapLength, taper } = state;
  const [lines] = sheet.outlines;
  const options: StrokeOptions = {
    ...outlineOf(state, 5 * lineWidth, sheet.unit),
    width: lineWidth / sheet.unit,
    overlap: state.overlap,
    precision: state.float64 ? 'float64' : 'float32',
  };
  if (dashLength > 0) {
    options.dash = [dashLength / sheet.unit, gapLength / sheet.unit];
    options.dashOffset = (state.dashPhase / 100) * (options.dash[0] + options.dash[1]);
  }
  // Mercator keeps angles, so a width for each point is true on the ground.
  if (taper || !sheet.isUniform) {
    options.width = progressOf(lines).map(
      (share, at) => (lineWidth * (taper ? 0.2 + 0.8 * share : 1)) / sheet.unitAt(lines.coords[2 * at + 1]),
    );
  }
  if (state.colors) {
    const shares = progressOf(lines);
    const [first, change] = [
      [40, 115, 200, 255],
      [200, 0, -170, 0],
    ];
    options.colors = new Uint8Array(4 * shares.length).map(
      (_, at) => first[at & 3] + change[at & 3] * shares[at >> 2],
    );
  }
  return options;
}

export async function triangleJob({ pool, control, sheet, state }: Job): Promise<Found> {
  const [layer] = sheet.layers;
  const stroking = state.job === 'stroke';
  if (!stroking && !hasPolygons(layer)) return said('This data has no polygons to triangulate.');
  const parameters = stroking
    ? ([sheet.outlines[0], strokeOptions(sheet, state)] as const)
    : ([sheet.lay(layer.polygons), { precision: state.float64 ? 'float64' : 'float32' }] as const);
  const call = await timedCall<Triangles>(() =>
    Reflect.apply(pool[stroking ? 'stroke' : 'triangulate'], pool, [...parameters, control]),
  );
  const { length } = call.value.indices;
  const result = length > 0 ? plural(length / 3, 'triangle') : '**an empty result**';
  const caveat =
    stroking && state.dashLength > 0 && !sheet.isUniform
      ? ' Dashes have their true length at the middle latitude.'
      : '';
  return {
    triangles: call.value,
    words: `${subjectOf(layer)} gave ${result} in ${duration(call)}.${caveat}`,
    check: () => js`assert.equal(${raw(state.job)}(...${parameters}).indices.length, ${length});`,
  };
}
