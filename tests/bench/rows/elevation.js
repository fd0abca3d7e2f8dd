import { Elevation } from 'raystroke/geo';
import { seeded } from '../../support/random.js';
import { gridOf } from '../../support/terrain.js';
import { medianMilliseconds, summarise } from '../timing.js';

/** The masts are high enough for most lines to be clear, as a sight line stops at its first block. */
function linksOverSightLines() {
  const random = seeded(1);
  const hills = (column, row) => 40 * Math.sin(column / 50) * Math.cos(row / 70) + random(0, 5);
  const ground = Elevation.fromGrid(gridOf(1201, 1201, hills, { origin: [0, 0], spacing: 1 / 1200 }));
  const paths = Array.from({ length: 1000 }, () => {
    const [lng, lat, bearing] = [random(0.2, 0.8), random(0.2, 0.8), random(0, 2 * Math.PI)];
    return [
      [lng, lat, 60],
      [lng + 0.18 * Math.sin(bearing), lat + 0.18 * Math.cos(bearing), 60],
    ];
  });
  const timeOf = (query) => medianMilliseconds(() => paths.map(query));
  const ratio = () =>
    timeOf((path) => ground.link(...path, { frequency: 5.8e9 })) /
    timeOf((path) => ground.lineOfSight(...path));
  return summarise(Array.from({ length: 5 }, ratio));
}

export default [
  {
    name: 'links',
    title: '1,000 links of 20 km, over the time of their sight lines',
    unit: 'times',
    atMost: 2,
    observe: linksOverSightLines,
  },
];
