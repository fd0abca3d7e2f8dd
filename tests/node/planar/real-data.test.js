import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buffer, fromRings, init, stroke, triangulate } from 'raystroke';
import { clipperBuffer, clipperPath } from '../../peers/clipper.js';
import { geosIsValid } from '../../peers/geos.js';
import { assertClose } from '../../support/assertions.js';
import { borders } from '../../support/lines.js';
import {
  mercatorBuildings,
  mercatorRoads,
  polygonArea,
  ringArea,
  ringLength,
  ringsOf,
  sumOf,
  triangleArea,
} from '../../support/polygons.js';

await init();

for (const [name, load, radius, tolerance] of [
  ['border line', () => borders('50m'), 2, 0.01],
  ['Chicago road', mercatorRoads, 30, 0.05],
]) {
  test(`every ${name} gives one polygon, valid for GEOS, with Clipper2's area and that of its triangles`, async () => {
    const lines = await load();
    const polygons = buffer(lines, radius, { tolerance, dissolve: false });
    const filled = triangulate(polygons, { precision: 'float64' });
    const round = { width: 2 * radius, join: 'round', cap: 'round', tolerance };
    const covered = stroke(lines, { ...round, overlap: 'once-per-line', precision: 'float64' });
    assert.ok(lines.length > 1000);
    for (const [index, line] of lines.entries()) {
      const label = `${name} ${index}`;
      assert.equal(polygons.ranges[index + 1], index + 1, label);
      assert.ok(geosIsValid(polygons, index, index + 1), label);
      const area = polygonArea(polygons, index, index + 1);
      const slack = tolerance * sumOf(ringsOf(polygons, index, index + 1), ringLength);
      assertClose(area, sumOf(clipperBuffer([clipperPath(line)], radius, tolerance), ringArea), slack, label);
      for (const triangles of [filled, covered])
        assertClose(
          triangleArea(triangles, ...triangles.ranges.subarray(index, index + 2)),
          area,
          slack / 100,
          label,
        );
    }
  });
}

test('all the borders dissolve into a valid whole', async () => {
  const lines = await borders('110m');
  const result = buffer(lines, 8, { tolerance: 0.02 });
  assert.ok(geosIsValid(result));
  const expected = sumOf(clipperBuffer(lines.map(clipperPath), 8, 0.02), ringArea);
  assertClose(polygonArea(result), expected, 1e-3 * expected);
});

test("San Francisco's buildings grow and shrink into valid polygons with Clipper2's area", async () => {
  const buildings = (await mercatorBuildings()).slice(0, 2000);
  for (const distance of [3, -3]) {
    const result = buffer(fromRings(buildings), distance, { tolerance: 0.01, dissolve: false });
    for (const [index, rings] of buildings.entries()) {
      const range = result.ranges.subarray(index, index + 2);
      assert.ok(geosIsValid(result, ...range), `building ${index}`);
      const expected = Math.abs(sumOf(clipperBuffer(rings.map(clipperPath), distance, 0.01, true), ringArea));
      const slack = 0.02 * sumOf(rings, (ring) => ringLength(ring.flat()));
      assertClose(polygonArea(result, ...range), expected, slack, `building ${index}`);
    }
  }
});
