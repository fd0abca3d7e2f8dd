import { test } from 'node:test';
import { assertClose } from '../../support/assertions.js';
import { importPlayground } from '../playground/modules.js';

const { sheetOf, unproject } = await importPlayground('pages/sandbox/sheet');

/** The longitudes at which a line along 60°N is laid out. */
function laidOut(longitudes) {
  const geometry = { type: 'LineString', coordinates: longitudes.map((longitude) => [longitude, 60]) };
  const sheet = sheetOf({ geojson: geometry, geographic: true });
  return longitudes.map((_, at) => unproject(sheet, sheet.lines.coords.subarray(2 * at))[0]);
}

test('a line goes the short way over the antimeridian, and lies on the side where most of it is', () => {
  assertClose(laidOut([170, 178, -179]), [170, 178, 181], 1e-9);
  assertClose(laidOut([-179, 120, 30]), [181, 120, 30], 1e-9);
});
