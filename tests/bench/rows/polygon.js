import { buffer, fromRings, memoryUsage, stroke, triangulate } from 'raystroke';
import { borders, flatten, track } from '../../support/lines.js';
import {
  counties,
  mercatorBuildings,
  mercatorRoads,
  polygonArea,
  ringArea,
  scribble,
  sumOf,
  triangleArea,
} from '../../support/polygons.js';
import { medianMilliseconds, summarise } from '../timing.js';

const workloads = {
  borders: { load: () => borders('50m'), radius: 2, tolerance: 0.1, coveredTarget: 5 },
  // Clipper2 takes many times as long as GEOS on a track of this length.
  track: { load: () => [track(100_000)], radius: 6, tolerance: 0.1, coveredTarget: 10, onlyGeos: true },
  'short track': {
    load: () => [track(10_000, 2)],
    radius: 6,
    tolerance: 0.1,
    coveredTarget: 5,
    secondary: true,
  },
  roads: { load: mercatorRoads, radius: 30, tolerance: 0.15, coveredTarget: 7, secondary: true },
};

/** Each peer's way from the lines to a list of polygons. */
async function peerBuffers(lines, { radius, tolerance, onlyGeos }) {
  const { geosBuffer } = await import('../../peers/geos.js');
  const arrays = lines.map((line) => new Float64Array(line.flat()));
  const peers = { 'geos-wasm': () => arrays.flatMap((line) => geosBuffer(line, radius, tolerance)) };
  if (onlyGeos) return peers;
  const { clipperBuffer, clipperPath } = await import('../../peers/clipper.js');
  const paths = lines.map(clipperPath);
  return { ...peers, 'clipper2-wasm': () => paths.map((path) => clipperBuffer([path], radius, tolerance)) };
}

function requireSameArea(ours, theirs, peer) {
  if (!(Math.abs(ours / theirs - 1) < 0.01))
    throw new Error(`we cover ${ours}, and ${peer} covers ${theirs}`);
}

const coveredOnce = ({ radius, tolerance }) => ({
  width: 2 * radius,
  tolerance,
  join: 'round',
  cap: 'round',
  overlap: 'once-per-line',
});

const comparisons = Object.entries(workloads).flatMap(([name, workload]) => [
  {
    name: `covered-once-${name.replace(' ', '-')}`,
    title: `Covered once, ${name}`,
    target: workload.coveredTarget,
    secondary: workload.secondary,
    async prepare() {
      const { earcutRings } = await import('../../peers/earcut.js');
      const lines = await workload.load();
      const flat = flatten(lines);
      const peers = Object.entries(await peerBuffers(lines, workload));
      return {
        ours: () => stroke(flat, coveredOnce(workload)),
        peers: Object.fromEntries(
          peers.map(([peer, run]) => [`${peer} + earcut`, () => run().map(earcutRings)]),
        ),
        agree: (ours, theirs, peer) => requireSameArea(triangleArea(ours), sumOf(theirs, triangleArea), peer),
        items: flat.coords.length / 2,
        unit: 'points',
      };
    },
  },
  {
    name: `buffer-${name.replace(' ', '-')}`,
    title: `Planar buffer, ${name}`,
    target: 1,
    secondary: workload.secondary,
    async prepare() {
      const lines = await workload.load();
      const flat = flatten(lines);
      const areaOf = ([shell, ...holes]) => Math.abs(ringArea(shell)) - Math.abs(sumOf(holes, ringArea));
      return {
        ours: () => buffer(flat, workload.radius, { tolerance: workload.tolerance, dissolve: false }),
        peers: await peerBuffers(lines, workload),
        agree: (ours, theirs, peer) => requireSameArea(polygonArea(ours), sumOf(theirs, areaOf), peer),
        items: flat.coords.length / 2,
        unit: 'points',
      };
    },
  },
]);

const polygonSets = {
  buildings: mercatorBuildings,
  counties: async () =>
    (await counties()).flatMap(({ geometry }) =>
      geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates,
    ),
};

const triangulations = Object.entries(polygonSets).map(([name, load], index) => ({
  name: `triangulate-${name}`,
  title: `\`triangulate\`, ${name}`,
  target: 1.5,
  secondary: index > 0,
  async prepare() {
    const { earcutRings } = await import('../../peers/earcut.js');
    const nested = await load();
    const polygons = fromRings(nested);
    const arrays = nested.map((rings) => rings.map((ring) => new Float64Array(ring.flat())));
    return {
      ours: () => triangulate(polygons),
      peers: { earcut: () => arrays.map(earcutRings) },
      agree: (ours, theirs, peer) => requireSameArea(triangleArea(ours), sumOf(theirs, triangleArea), peer),
      items: nested.length,
      unit: 'polygons',
    };
  },
}));

async function denseDissolve() {
  const flat = flatten(await borders('10m'));
  return () => buffer(flat, 2, { tolerance: 0.1 });
}

export default [
  ...comparisons,
  ...triangulations,
  {
    name: 'covered-once-growth',
    title: "Covered once, time for 10 times the track's points",
    atMost: 15,
    unit: 'times',
    observe() {
      const timeFor = (count) => {
        const flat = flatten([track(count)]);
        return medianMilliseconds(() => stroke(flat, coveredOnce(workloads.track)), 700_000 / count);
      };
      return summarise(Array.from({ length: 5 }, () => timeFor(100_000) / timeFor(10_000)));
    },
  },
  {
    name: 'dissolve-time',
    title: 'Dissolving the dense borders into one buffer',
    atMost: 3,
    unit: 's',
    observe: async () => medianMilliseconds(await denseDissolve(), 3) / 1000,
  },
  {
    name: 'dissolve-memory',
    title: 'The wasm heap after dissolving the dense borders',
    atMost: 500,
    unit: 'MB',
    async observe() {
      (await denseDissolve())();
      return memoryUsage().heapBytes / 1e6;
    },
  },
  {
    name: 'buffer-scribble',
    title: 'Buffering 5,000 points scribbled in a small disc',
    atMost: 0.5,
    unit: 's',
    observe() {
      const flat = flatten([scribble(5000, 5)]);
      return medianMilliseconds(() => buffer(flat, 50)) / 1000;
    },
  },
];
