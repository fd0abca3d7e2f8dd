import { Mesh } from 'raystroke';
import { tileFeatures } from '../../support/lines.js';

/** Footprints in metres, with the ground as two triangles and a wall for each side. */
export async function sanFrancisco() {
  const toMetres = ([longitude, latitude]) => [(longitude + 122.44) * 87_900, (latitude - 37.76) * 111_200];
  const buildings = (await tileFeatures('sanfrancisco', 'building')).flatMap(({ geometry, properties }) =>
    (geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates).map((rings) => ({
      sides: rings.flatMap((ring) => ring.slice(1).map((point, at) => [toMetres(ring[at]), toMetres(point)])),
      height: Math.max(3, properties.height),
    })),
  );
  const quad = (a, b, c, d) => [a, b, c, a, c, d].flat();
  const walls = buildings.flatMap(({ sides, height }) =>
    sides.flatMap(([a, b]) => quad([...a, -1], [...b, -1], [...b, height], [...a, height])),
  );
  const ground = quad([-9e3, -9e3, 0], [9e3, -9e3, 0], [9e3, 9e3, 0], [-9e3, 9e3, 0]);
  return { buildings, mesh: new Mesh(walls.concat(ground)) };
}

export function encloses({ sides }, [x, y]) {
  const crosses = ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  return sides.filter(crosses).length % 2 === 1;
}
