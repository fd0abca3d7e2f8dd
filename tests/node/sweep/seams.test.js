import { test } from 'node:test';
import { BoxSet, init, Mesh, Terrain } from 'raystroke';
import { assertClose } from '../../support/assertions.js';
import { seeded } from '../../support/random.js';
import { moved, sheet } from './scenes.js';

await init();

const tiles = Array.from({ length: 144 }, (_, at) => [(at % 12) - 6, Math.floor(at / 12) - 6]);
const { positions, indices } = sheet(12, 12, (column, row) => [column - 6, row - 6, 0]);
const floors = {
  Terrain: new Terrain({ heights: Array(169).fill(0), columns: 13, rows: 13, origin: [-6, -6] }),
  Mesh: new Mesh(positions, indices),
  BoxSet: new BoxSet(tiles.map(([x, y]) => ({ min: [x, y, -1], max: [x + 1, y + 1, 0] }))),
};

for (const [name, floor] of Object.entries(floors)) {
  test(`a corner that rests exactly on a seam of a flat ${name} glides off it`, () => {
    const random = seeded(1);
    const halves = (low, high) => Math.floor(random(2 * low, 2 * high + 1)) / 2;
    const point = () => [halves(-1, 1), halves(-1, 1), halves(2, 4)];
    for (let round = 0; round < 3000; round++) {
      const held =
        round % 2
          ? { vertices: Array.from({ length: 2 + (round % 5) }, point) }
          : {
              center: point(),
              halfExtents: [0.5, 1, 0.5],
              rotation: [halves(-1, 1), halves(-1, 1), halves(-1, 1), 1],
            };
      const resting = moved(held, floor.slide(held, [0, 0, -9]).displacement);
      const [x, y] = round % 3 ? [random(-2, 2), random(-2, 2)] : [halves(-2, 2), halves(-2, 2)];
      const label = `${JSON.stringify(resting)} by ${[x, y]}`;
      assertClose(floor.slide(resting, [x, y, -1]).displacement, [x, y, 0], 1e-6, label);
    }
  });
}
